import { LANGUAGE } from '@/lib/words';
import { siteLabel } from '@/permissions/sites';
import type { Entry } from '@/schema/journal/entries';
import type { Exchange, Line } from '@/schema/journal/envelope';
import { changesThings } from '@/schema/levels';
import { type CallRecord, callsOf, type Turn, withThreads } from './turns';

export interface Sending {
  host: string;
  text: string;
}

export interface Receipt {
  read: Line[];
  /** Those that a model was sent. */
  pictures: string[];
  /** The models that were sent the conversation. */
  models: { host: string; model: string }[];
  sent: Sending[];
  changed: { line: Line; certain: boolean }[];
}

const requestText = ({ method, url, body }: Exchange): string => `${method} ${url}${body ? `\n${body}` : ''}`;

/** The requests that a call made or, where none is on record, what it was allowed to send when it began. */
export function sentBy({ started, result, hops = [], legs = [] }: Omit<CallRecord, 'call'>): Sending[] {
  const made = [...hops, ...(result?.exchanges ?? [])].map((exchange) => ({
    host: siteLabel(exchange.url),
    text: requestText(exchange),
  }));
  const allowed = (result?.exchanges.length ? [] : [...legs, started]).flatMap((each) => each?.reach.sends ?? []);
  const anyOf = new Intl.ListFormat(LANGUAGE, { type: 'disjunction' });
  return [...made, ...allowed.map(({ to, text }) => ({ host: anyOf.format(to.map(siteLabel)), text }))];
}

function modelsAsked(turns: Turn[]): Receipt['models'] {
  const models = new Map<string, Receipt['models'][number]>();
  for (let { setup, entries } of turns) {
    for (const entry of entries) {
      if (entry.type === 'setup') setup = entry;
      if (entry.type === 'request' && setup) {
        const { baseUrl, model } = entry.model ?? setup.model;
        models.set(`${baseUrl} ${model}`, { host: siteLabel(baseUrl), model });
      }
    }
  }
  return [...models.values()];
}

const picturesIn = (entry: Entry): string[] => {
  if (entry.type === 'user') return entry.attachments.flatMap((each) => (each.kind === 'image' ? each.dataUrl : []));
  return entry.type === 'result' && entry.picture ? [entry.picture] : [];
};

function picturesSent({ user, entries }: Turn): string[] {
  return [user, ...entries].flatMap((entry, at) => {
    const pictures = picturesIn(entry);
    const later = pictures.length > 0 ? entries.slice(at) : [];
    const isUnseen = later.find((each) => each.type === 'assistant')?.blind;
    return later.some(({ type }) => type === 'request') && !isUnseen ? pictures : [];
  });
}

export function receiptOf(turn: Turn): Receipt {
  const calls = withThreads(turn).flatMap((each) => [...callsOf(each).values()]);
  return {
    read: calls.flatMap(({ result }) => (result?.envelope.ok && result.sources.length > 0 ? [result.line] : [])),
    pictures: withThreads(turn).flatMap(picturesSent),
    models: modelsAsked(withThreads(turn)),
    sent: calls.flatMap(sentBy),
    // A write that began and then failed may still have had its effect.
    changed: calls.flatMap(({ started, result }) =>
      started && changesThings(started.level)
        ? [{ line: (result ?? started).line, certain: result?.envelope.ok === true }]
        : [],
    ),
  };
}
