import type { SearchResults } from '@/schema/results';
import { ToolError } from '@/schema/tool-error';
import type { Http } from '@/schema/tool-ports';

export type Hit = SearchResults['results'][number];

export interface Engine {
  name: string;
  origin: string;
  /** Resolves to an empty list only when the engine itself says that nothing matches. */
  search(query: string, http: Http): Promise<Hit[]>;
}

export const MAX_HITS = 8;

export const blocked = (engine: string): ToolError =>
  new ToolError('search_blocked', `${engine} blocked the search with a bot check.`);

export const rateLimited = (engine: string): ToolError =>
  new ToolError('search_rate_limited', `${engine} refused the search: too many requests.`, { retryable: true });

export const quotaSpent = (engine: string): ToolError =>
  new ToolError('search_quota', `The quota of the user's ${engine} plan is spent.`);

export const badKey = (engine: string): ToolError =>
  new ToolError('search_key', `${engine} refused the API key, which the user can correct in Sidehand's options.`);

/** A page for a person where data was asked for. */
export const isBotCheck = (text: string): boolean =>
  /^\s*</.test(text) && /captcha|challenge|anomaly|not a (ro)?bot|\bhuman\b|unusual traffic|just a moment/i.test(text);
