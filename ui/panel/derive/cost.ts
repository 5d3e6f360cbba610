import type { Entry } from '@/schema/entries';
import type { Usage } from '@/schema/model';

/** One for each model request. A request that was cut off may have been billed, so it counts, as unknown. */
export function usagesOf(entries: Entry[]): Usage[] {
  const usages: Usage[] = [];
  let unanswered = false;
  for (const entry of entries) {
    if (entry.type === 'request' || entry.type === 'end') {
      if (unanswered) usages.push({});
      unanswered = entry.type === 'request';
    } else if (entry.type === 'failure') {
      if (entry.usage || entry.fault.kind === 'interrupted') usages.push(entry.usage ?? {});
      unanswered = false;
    } else if (entry.type === 'summary' || (entry.type === 'assistant' && !entry.byUser)) {
      usages.push(entry.usage ?? {});
      unanswered = false;
    }
  }
  return usages;
}

const count = (value: number): string => value.toLocaleString('en');

function dollars(value: number): string {
  const digits = value > 0 && value < 0.1 ? { maximumSignificantDigits: 2 } : {};
  return value.toLocaleString('en', { style: 'currency', currency: 'USD', ...digits });
}

function sum(figures: (number | undefined)[], format: (value: number) => string): string | undefined {
  const known = figures.filter((figure) => figure !== undefined);
  if (known.length === 0) return undefined;
  const total = known.reduce((a, b) => a + b);
  if (known.length === figures.length) return format(total);
  return total > 0 ? `at least ${format(total)}` : undefined;
}

/** Each sum in words, or undefined where nothing is known. */
export function totals(usages: Usage[]): Record<keyof Usage | 'tokens', string | undefined> {
  const of = (...names: (keyof Usage)[]): (number | undefined)[] =>
    usages.flatMap((usage) => names.map((name) => usage[name]));
  return {
    tokens: sum(of('input', 'output'), count),
    input: sum(of('input'), count),
    cached: sum(of('cached'), count),
    output: sum(of('output'), count),
    dollars: sum(of('dollars'), dollars),
  };
}

export function costLine(usages: Usage[]): string {
  if (usages.length === 0) return 'No model used';
  const { tokens, cached, dollars } = totals(usages);
  const parts = [
    tokens ? `${tokens} tokens` : 'tokens unknown',
    cached && `${cached} cached`,
    dollars ?? 'cost unknown',
  ];
  return parts.filter(Boolean).join(' · ');
}
