import { z } from 'zod';
import type { Issue } from '@/schema/journal/envelope';
import type { PageDocument } from '@/schema/reading/document';
import type { JsonSchema } from '@/schema/structured/json-schema';
import { ToolError } from '@/schema/tool-error';

export const MOST_MCP_TOOLS = 1000;

const Schema = z.record(z.string(), z.unknown());

/** A tool as its server lists it. */
export const ListedTool = z.object({
  name: z.string().min(1).max(256),
  title: z.string().nullish(),
  description: z.string().nullish(),
  inputSchema: Schema,
  outputSchema: Schema.nullish(),
  /** Hints, which decide nothing here. A change to them is still a change to the tool. */
  annotations: Schema.nullish(),
  execution: z.object({ taskSupport: z.string().optional() }).nullish(),
});
export type ListedTool = z.infer<typeof ListedTool>;

export interface McpTool extends ListedTool {
  /** Its name for the model. */
  offered: string;
  /** A digest of all that the server says of it. */
  definition: string;
  changedAt?: number;
}

export interface Listing {
  /** The server's own name for itself, if it gave one. */
  name?: string;
  tools: unknown[];
  /** How long the list holds. Zero if the server promises nothing. */
  ttlMs: number;
}

/** What a server's refusal said about signing in. */
export interface Challenge {
  scope?: string;
  resourceMetadataUrl?: string;
}

/** What a sign-in leaves behind, apart from its secrets. */
export interface OAuthGrant extends Challenge {
  issuer: string;
  tokenEndpoint: string;
  authMethods?: string[];
  resource?: string;
  client: { client_id: string; token_endpoint_auth_method?: string };
  /** The user registered the client, so the next sign-in uses it again. */
  isUsersClient: boolean;
}

/** These live in the `keys` table alone. */
export const MCP_SECRETS = ['token', 'refresh', 'client', 'session'] as const;
export type McpSecret = (typeof MCP_SECRETS)[number];

export interface McpServer {
  id: string;
  url: string;
  /** Letters, digits and "_". It starts its tools' names, so it never changes. */
  name: string;
  tools: McpTool[];
  /** The tools that cannot be used, with the reason in words for the user. */
  leftOut: { name: string; why: string }[];
  /** When the server was last asked for its list, whether or not it answered. */
  checkedAt: number;
  ttlMs: number;
  /** Why that failed, in words for the user. */
  problem?: string;
  /** Set while the server wants a sign-in. `origins` are those that it will go through. */
  signIn?: Challenge & { origins: string[] };
  oauth?: OAuthGrant;
}

/** Stands among the tools that are off for those that the server has yet to list. No tool's name holds a "*". */
export const laterTools = ({ name }: Pick<McpServer, 'name'>): string => `${name}__*`;

/** Switches tools of one server. While all of them are off, so are its later ones. */
export function switched(toolsOff: string[], server: McpServer, names: string[], on: boolean): string[] {
  const later = laterTools(server);
  const others = toolsOff.filter((name) => name !== later && !names.includes(name));
  const off = on ? others : [...others, ...names];
  return !on && server.tools.every(({ offered }) => off.includes(offered)) ? [...off, later] : off;
}

const Resource = z.object({
  uri: z.string(),
  mimeType: z.string().nullish(),
  text: z.string().nullish(),
  blob: z.string().nullish(),
});

/** Loose, so that a kind of content that is newer than this code does not lose the rest of the result, nor does a null. */
export const McpResult = z.object({
  content: z
    .array(
      Resource.extend({
        type: z.string(),
        uri: z.string().nullish(),
        name: z.string().nullish(),
        description: z.string().nullish(),
        data: z.string().nullish(),
        resource: Resource.nullish(),
      }),
    )
    .nullish()
    .transform((content) => content ?? []),
  structuredContent: z.unknown().optional(),
  isError: z.boolean().nullish(),
});
export type McpResult = z.infer<typeof McpResult>;

/** For every failure of a call that left and was not plainly refused: a tool can act first and fail afterwards. */
export const mayHaveRun = (what: string, issues?: Issue[]): ToolError =>
  new ToolError(
    'outcome_unknown',
    `${what}\nThe call may have taken effect. If it changes something, do not repeat it: check, or ask the user to.`,
    { issues },
  );

/** A picture, sound or other file from a result, kept for the user. `data` is base64. */
export interface McpFile {
  name: string;
  mimeType: string;
  data: string;
}

/** A tool's client for the one server that its reach names. */
export interface Mcp {
  /** Calls the tool with the definition that the reach names, and refuses if the server no longer has it. */
  call(input: JsonSchema): Promise<{ tool: McpTool; result: McpResult }>;
  /** Fetches the list again, after a reply that may mean that ours is stale. */
  recheck(): Promise<void>;
  /** Stores a result that is too long for one message, where `read_page` finds it. */
  store(title: string, text: string): Promise<PageDocument>;
}

const id = z.string();
const secret = z.string().max(8192).optional();

export const MCP_COMMANDS = [
  z.object({ type: z.literal('add-mcp-server'), url: z.url({ protocol: /^https?$/ }), token: secret }),
  z.object({ type: z.literal('remove-mcp-server'), id }),
  /** With a token, stores it first. */
  z.object({ type: z.literal('refresh-mcp-server'), id, token: secret }),
  z.object({ type: z.literal('sign-in-mcp-server'), id, clientId: z.string().optional(), clientSecret: secret }),
] as const satisfies z.ZodObject[];

export interface McpAnswers {
  'add-mcp-server': McpServer;
}
