import { t } from '@/lib/words';
import { InputProblem } from '@/ui/options/use-form';

const HEADER = /^([\w!#$%&'*+.^`|~-]+)\s*:\s*([\x20-\x7e]+)$/;

/** One `Name: value` on each line. Undefined when nothing was typed, which keeps the stored ones. */
export function typedHeaders(text: string): Record<string, string> | undefined {
  const headers = text.split('\n').flatMap((typed, at) => {
    if (!typed.trim()) return [];
    const [, name, value] = HEADER.exec(typed.trim()) ?? [];
    if (!name || !value)
      throw new InputProblem(
        t('Line {line} is not a header. Write it as "Name: value", in Latin letters.', { line: at + 1 }),
      );
    // A browser leaves out the headers that it keeps for itself, without a word.
    if (!new Request('https://header.invalid', { headers: [[name, value]] }).headers.has(name))
      throw new InputProblem(t('The browser does not let an extension set "{name}". Take that line out.', { name }));
    return [[name.toLowerCase(), value]];
  });
  return headers.length > 0 ? Object.fromEntries(headers) : undefined;
}
