import type { Effort, Learned, SavedModel } from '@/schema/model';
import { apiRoot } from './address';
import { outputLimit, usualLimit } from './output-limit';
import { type Preset, presetAt, presetOf } from './presets';
import type { FormatName, Quirk } from './quirks';

export type Fetch = (url: string, init?: RequestInit) => Promise<Response>;

/** A server, and all that it takes to reach it. */
export interface Connection extends Access {
  /** The provider that the user chose. */
  preset: Preset;
  /** The provider whose habits apply. It differs only where Custom points at a host that we know. */
  dialect: Preset;
  root: string;
  /** The base URL's query with its "?", which every request carries. */
  query: string;
}

/** A model, and all that shapes a request to it. */
export interface Target {
  model: string;
  format: FormatName;
  quirks: Set<Quirk>;
  strictTools: boolean;
  /** A request with a schema for its answer can still lead to tool calls. */
  answerBesideTools: boolean;
  contextTokens?: number;
  outputTokens?: number;
  effort?: Effort;
  /** Marks replies, so that their ids and reasoning return only here. Signatures hold for one model alone. */
  from: string;
}

export interface Secrets {
  key: string;
  /** By their names in lower case. */
  headers?: Record<string, string>;
}

export interface Access extends Secrets {
  fetch: Fetch;
  extensionOrigin: string;
}

export function connectionTo(server: Pick<SavedModel, 'provider' | 'baseUrl'>, access: Access): Connection {
  const preset = presetOf(server.provider);
  const dialect = (preset.id === 'custom' && presetAt(new URL(server.baseUrl).host)) || preset;
  const { key, headers, fetch, extensionOrigin } = access;
  const query = new URL(server.baseUrl).search;
  return { preset, dialect, root: apiRoot(server.baseUrl), query, key, headers, fetch, extensionOrigin };
}

/** Behind another address there may be any server and any model. */
export const isProvidersOwn = ({ dialect, root }: Connection): boolean =>
  dialect.id === 'azure' || presetAt(new URL(root).host) === dialect;

/** Local servers keep their own endpoints beside /v1, not under it. */
export function besideApi(connection: Connection, path: string): string {
  return connection.root.replace(/\/v1$/, '') + path;
}

export function targetOf(connection: Connection, saved: SavedModel, learned: Learned): Target {
  const quirks = new Set([...(connection.dialect.quirks ?? []), ...((learned.quirks ?? []) as Quirk[])]);
  const { preset, dialect } = connection;
  const preferred = quirks.has('ollama') && preset.id === 'custom' ? 'ollama' : (preset.format ?? 'chat');
  const format = quirks.has('chat_only') ? 'chat' : preferred;
  return {
    model: saved.model,
    format,
    quirks,
    strictTools: dialect.strictTools === true && !quirks.has('no_strict') && !quirks.has('plain_schemas'),
    answerBesideTools: dialect.answerBesideTools === true && isProvidersOwn(connection),
    contextTokens: saved.contextTokens ?? learned.contextTokens,
    outputTokens: outputLimit(saved.outputTokens ?? usualLimit(format, quirks, dialect), learned),
    effort: saved.effort,
    from: `${format} ${connection.root} ${saved.model}`,
  };
}
