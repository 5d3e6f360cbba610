import { BYTE_ORDER_MARKS } from '@/lib/zipped-xml';
import type { Answers } from '@/schema/tables/files';
import { Unanswered } from './questions';
import { t } from './words';

const CHUNK_BYTES = 256 * 1024;
const encodings = (): Record<string, string> => ({
  'windows-1252': t('Western European'),
  'windows-1250': t('Central European'),
  'windows-1251': t('Cyrillic'),
  'windows-1253': t('Greek'),
  'windows-1254': t('Turkish'),
  'windows-1255': t('Hebrew'),
  'windows-1256': t('Arabic'),
  'windows-1257': t('Baltic'),
  'windows-1258': t('Vietnamese'),
  'windows-874': t('Thai'),
  macintosh: t('Mac Western'),
  gb18030: t('Simplified Chinese'),
  big5: t('Traditional Chinese'),
  shift_jis: t('Japanese'),
  'euc-kr': t('Korean'),
  'utf-16le': t('Unicode'),
  'utf-16be': t('Unicode'),
});

export async function bytesOf(file: Blob, start: number, length: number): Promise<Uint8Array> {
  return new Uint8Array(await file.slice(start, start + length).arrayBuffer());
}

/** Offers each encoding with the first line of `bytes` that it makes a difference to. */
function askEncoding(bytes: Uint8Array): Error {
  const wide = bytes.includes(0);
  const options = Object.entries(encodings()).flatMap(([value, script]) => {
    if (wide !== value.startsWith('utf-16')) return [];
    const text = new TextDecoder(value).decode(bytes, { stream: true });
    const odd = Math.max(0, text.search(/[^\0-\x7f]/));
    const start = Math.max(text.lastIndexOf('\n', odd) + 1, odd - 20);
    const [preview = ''] = text.slice(start, odd + 40).split(/[\r\n]/);
    const unreadable = preview.includes('\uFFFD') || text.includes('\0');
    return unreadable ? [] : [{ value, label: `${preview} (${script}, ${value})` }];
  });
  if (options.length === 0) return new Error(t('The file is not text. Save it as CSV, .xlsx or JSON and attach that.'));
  const text = t(
    'The file is not saved as UTF-8, so its letters can be read in several ways. Which of these looks right?',
  );
  return new Unanswered({ id: 'encoding', text, options });
}

/** The file's text in pieces, each with the share of the file that it completes. Every line ends in \n. */
export async function* textChunks(file: Blob, answers: Answers): AsyncIterable<[string, number]> {
  const chosen = Object.keys(encodings()).find((encoding) => encoding === answers.encoding);
  const encoding = BYTE_ORDER_MARKS[(await bytesOf(file, 0, 2)).join()] ?? chosen;
  const decoder = new TextDecoder(encoding, { fatal: true });
  let afterReturn = false;
  for (let start = 0; start < file.size; start += CHUNK_BYTES) {
    const bytes = await bytesOf(file, start, CHUNK_BYTES);
    const share = (start + bytes.length) / file.size;
    let text: string;
    try {
      text = decoder.decode(bytes, { stream: share < 1 });
    } catch {
      if (!encoding) throw askEncoding(await bytesOf(file, Math.max(0, start - 4), CHUNK_BYTES + 64));
      throw new Error(
        t('Part of the file is not {encoding} text. Choose another encoding, or save it as UTF-8.', { encoding }),
      );
    }
    // UTF-16 without a byte-order mark shows at once. Later NULs are the padding of fixed-width exports.
    if (start === 0 && text.slice(0, 2).includes('\0')) throw askEncoding(bytes);
    const rest = afterReturn && text.startsWith('\n') ? text.slice(1) : text;
    afterReturn = text.endsWith('\r');
    yield [rest.replace(/\r\n?/g, '\n').replaceAll('\0', ''), share];
  }
}
