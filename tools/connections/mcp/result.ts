// From a server's result to what the model gets.

import { Buffer } from 'buffer/index.js';
import { z } from 'zod';
import type { ToolContext } from '@/agent/tool';
import { roundedInteger } from '@/lib/exact-json';
import { parseJson } from '@/lib/json';
import { clip } from '@/lib/text';
import { type McpFile, type McpResult, type McpTool, mayHaveRun } from '@/schema/connections/mcp';
import { issuesAgainst, subschemas } from '@/schema/structured/json-schema';
import { divide, textOfPart } from '@/tools/reading/parts';
import { countTokens } from '@/tools/reading/tokens';

const LONGEST_ERROR = 2000;
const MOST_ISSUES = 10;

export const Output = z.object({
  data: z.unknown().optional(),
  text: z.string().optional(),
  part: z.number().optional(),
  parts: z.number().optional(),
  note: z.string().optional(),
});
export type Output = z.infer<typeof Output>;

type Block = McpResult['content'][number];

function fileOf({ type, data, mimeType, resource }: Block): McpFile | undefined {
  const bytes = resource?.blob ?? data;
  if (!bytes) return undefined;
  const media = (resource?.mimeType ?? mimeType) || 'application/octet-stream';
  const name = resource?.uri.split('/').at(-1) || `${type}.${/\/(\w*)/.exec(media)?.[1]}`;
  return { name: clip(name, 100), mimeType: clip(media, 100), data: bytes };
}

/** Some servers send even plain text as bytes. */
function textOfFile({ mimeType, data }: McpFile): string | undefined {
  if (!/^text\/|json$/.test(mimeType)) return undefined;
  return new TextDecoder().decode(Buffer.from(data, 'base64'));
}

function textOf(block: Block): string {
  const { type, text, resource, uri, name, description } = block;
  const file = fileOf(block);
  const held = resource?.text ?? (file && textOfFile(file));
  if (type === 'text') return text ?? '';
  if (typeof held === 'string') return `[${resource?.uri ?? type}]\n${held}`;
  if (file) return `[${file.name} (${file.mimeType}) is shown to the user. You cannot see it.]`;
  if (uri) return `[Link] ${[name, uri, description].filter(Boolean).join(' - ')}`;
  return `[Content of the kind "${clip(type, 40)}", which Sidehand cannot read.]`;
}

/** Servers repeat structured content as text for older clients. Python's SDK also wraps a bare value as `result`. */
function oneCopy(texts: string[], data: unknown): Pick<Output, 'data' | 'text'> {
  const bare = z.strictObject({ result: z.unknown() }).safeParse(data).data?.result;
  const forms = new Set([data, bare, ...(Array.isArray(bare) ? bare : [])].map((form) => JSON.stringify(form)));
  const copies = new Set(
    texts.filter((text) => forms.has(JSON.stringify(text)) || forms.has(JSON.stringify(parseJson(text) ?? text))),
  );
  // Only the text still has every digit of a long id.
  if (data === undefined || [...copies].some(roundedInteger)) return { text: texts.join('\n\n') };
  const text = texts.filter((each) => !copies.has(each)).join('\n\n');
  return { data, ...(text && { text }) };
}

function checkOutput({ outputSchema }: McpTool, data: unknown): void {
  if (!outputSchema) return;
  // JSON Schema makes `format` a remark, and servers treat it so: Python's times have no zone.
  const schema = structuredClone(outputSchema);
  for (const each of subschemas(schema)) delete each.format;
  const issues =
    data === undefined
      ? [{ path: '', keyword: 'required', message: 'The structured result is missing.' }]
      : issuesAgainst(schema, data).slice(0, MOST_ISSUES);
  if (issues.length > 0)
    throw mayHaveRun("The result does not fit the server's own output schema, so it is withheld.", issues);
}

/** A list's items on a line each, so that a part ends between two of them. */
const inLines = (data: unknown): string => JSON.stringify(data, null, 1).replace(/\n {3,}|\n {2}(?=[\]}])/g, '');

export async function outputOf(tool: McpTool, result: McpResult, context: ToolContext): Promise<Output> {
  const { content, isError } = result;
  // Null is a value only where a schema may ask for it. Elsewhere it is a server's way to say that there is none.
  const data = result.structuredContent ?? (tool.outputSchema ? result.structuredContent : undefined);
  if (isError) {
    const said = content.map(textOf).join('\n') || JSON.stringify(data ?? 'no reason given');
    throw mayHaveRun(`The server reports a failure: ${clip(said, LONGEST_ERROR)}`);
  }
  checkOutput(tool, data);

  const files = content.flatMap((block) => fileOf(block) ?? []);
  if (files.length > 0) await context.keep({ view: { files } });
  const whole = oneCopy(content.map(textOf), data);
  if (countTokens(JSON.stringify(whole)) <= context.resultTokens) return whole;

  const all = [whole.text, whole.data !== undefined && inLines(whole.data)].filter(Boolean).join('\n\n');
  const stored = await context.mcp.store(tool.name, all);
  const parts = await divide(stored, context.resultTokens, context.signal);
  const count = parts.starts.length;
  const note = `For the rest, call read_page with url "${stored.url}" and a part or a query. Do not repeat this call.`;
  return { text: textOfPart(parts, 1), ...(count > 1 && { part: 1, parts: count, note }) };
}
