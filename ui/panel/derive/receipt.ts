import { siteLabel } from '@/permissions/sites';
import type { Exchange, Line } from '@/schema/envelope';
import { type CallRecord, callsOf, type Turn } from './turns';

export interface Sending {
  host: string;
  text: string;
}

export interface Receipt {
  read: Line[];
  /** The models that were sent the conversation. */
  models: { host: string; model: string }[];
  sent: Sending[];
  changed: { line: Line; certain: boolean }[];
}

const requestText = ({ method, url, body }: Exchange): string => `${method} ${url}${body ? `\n${body}` : ''}`;

/** The requests that a call made or, where none is on record, what it was allowed to send when it began. */
export function sentBy({ started, result, hops = [] }: Omit<CallRecord, 'call'>): Sending[] {
  const made = [...hops, ...(result?.exchanges ?? [])].map((exchange) => ({
    host: siteLabel(exchange.url),
    text: requestText(exchange),
  }));
  const sends = result?.exchanges.length ? undefined : started?.reach.sends;
  return sends ? [...made, { host: sends.to.map(siteLabel).join(' or '), text: sends.text }] : made;
}

function modelsAsked(turn: Turn): Receipt['models'] {
  const models = new Map<string, Receipt['models'][number]>();
  let { setup } = turn;
  for (const entry of turn.entries) {
    if (entry.type === 'setup') setup = entry;
    if (entry.type === 'request' && setup) {
      const { baseUrl, model } = entry.model ?? setup.model;
      models.set(`${baseUrl} ${model}`, { host: siteLabel(baseUrl), model });
    }
  }
  return [...models.values()];
}

export function receiptOf(turn: Turn): Receipt {
  const calls = [...callsOf(turn).values()];
  return {
    read: calls.flatMap(({ result }) => (result?.envelope.ok && result.sources.length > 0 ? [result.line] : [])),
    models: modelsAsked(turn),
    sent: calls.flatMap(sentBy),
    // A write that began and then failed may still have had its effect.
    changed: calls.flatMap(({ started, result }) =>
      started?.level === 'write' || started?.level === 'dangerous'
        ? [{ line: (result ?? started).line, certain: result?.envelope.ok === true }]
        : [],
    ),
  };
}
