import { LANGUAGE, plural, t } from '@/lib/words';
import type { Entry } from '@/schema/journal/entries';
import type { Usage } from '@/schema/model';

/** One for each model request. A request that was cut off may have been billed, so it counts, as unknown. */
export function usagesOf(entries: Entry[]): Usage[] {
  const usages: Usage[] = [];
  // Sub-agents' requests overlap, so each thread has its own.
  const unanswered = new Set<Entry['thread']>();
  for (const entry of entries) {
    if (entry.type === 'request' || entry.type === 'end') {
      if (unanswered.delete(entry.thread)) usages.push({});
      if (entry.type === 'request') unanswered.add(entry.thread);
    } else if (entry.type === 'failure') {
      if (entry.usage || entry.fault.kind === 'interrupted') usages.push(entry.usage ?? {});
      unanswered.delete(entry.thread);
    } else if (entry.type === 'progress') {
      if (entry.usage) usages.push(entry.usage);
    } else if (entry.type === 'summary' || (entry.type === 'assistant' && !entry.byUser)) {
      usages.push(entry.usage ?? {});
      unanswered.delete(entry.thread);
    }
  }
  return usages;
}

const count = (value: number): string => value.toLocaleString(LANGUAGE);

const tokenCount = (value: number): string => plural(value, '{count} token', '{count} tokens');

function dollars(value: number): string {
  const digits = value > 0 && value < 0.1 ? { maximumSignificantDigits: 2 } : {};
  return value.toLocaleString(LANGUAGE, { style: 'currency', currency: 'USD', ...digits });
}

function sum(figures: (number | undefined)[], format: (value: number) => string): string | undefined {
  const known = figures.filter((figure) => figure !== undefined);
  if (known.length === 0) return undefined;
  const total = known.reduce((a, b) => a + b);
  if (known.length === figures.length) return format(total);
  return total > 0 ? t('at least {figure}', { figure: format(total) }) : undefined;
}

/** Each sum in words, or undefined where nothing is known. */
export function totals(usages: Usage[]): Record<keyof Usage | 'tokens', string | undefined> {
  const of = (...names: (keyof Usage)[]): (number | undefined)[] =>
    usages.flatMap((usage) => names.map((name) => usage[name]));
  return {
    tokens: sum(of('input', 'output'), tokenCount),
    input: sum(of('input'), count),
    cached: sum(of('cached'), count),
    output: sum(of('output'), count),
    dollars: sum(of('dollars'), dollars),
  };
}

export function costLine(usages: Usage[]): string {
  if (usages.length === 0) return t('No model used');
  const { tokens, cached, dollars } = totals(usages);
  const parts = [
    tokens ?? t('tokens unknown'),
    cached && t('{cached} cached', { cached }),
    dollars ?? t('cost unknown'),
  ];
  return parts.filter(Boolean).join(' · ');
}
