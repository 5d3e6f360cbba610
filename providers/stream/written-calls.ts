import { z } from 'zod';
import { parseJson } from '@/lib/json';
import type { Call, Draft, ToolSpec } from '@/schema/model';
import { argumentsText, type WireCall } from './fragments';

const OPEN = '<tool_call>';
const CLOSE = '</tool_call>';

const JsonCall = z.strictObject({
  type: z.literal('function').optional(),
  name: z.string(),
  arguments: z.unknown().optional(),
  parameters: z.unknown().optional(),
});

export const asWritten = ({ name, arguments: json }: Pick<Call, 'name' | 'arguments'>): string =>
  `${OPEN}[{"name": ${JSON.stringify(name)}, "arguments": ${json}}]${CLOSE}`;

export const toolsAsText = (tools: ToolSpec[]): string =>
  `You have these tools:\n<tools>${JSON.stringify(tools)}</tools>\nTo use one, reply with this and no other text:\n${asWritten({ name: 'tool_name', arguments: '{"argument": "value"}' })}`;

/**
 * The calls that a model wrote as text because its server did not parse them. Only a reply that is nothing but
 * calls counts: one quoted in prose, in a code block or in the reasoning may come from a page.
 */
export function writtenCalls({ text, reasoning }: Draft, tools: ToolSpec[]): WireCall[] | 'garbled' {
  if (tools.length === 0) return [];
  const isOffered = (call?: WireCall): call is WireCall => tools.some(({ name }) => name === call?.name);
  const whole = text.trim();
  if (!whole) return reasoning.trimEnd().endsWith(CLOSE) ? 'garbled' : [];
  if (whole.startsWith('{')) {
    const call = jsonCall(parseJson(whole));
    if (isOffered(call)) return [call];
    const [, begun] = /^\{\s*"name":\s*"([^"]+)",\s*"arguments"/.exec(whole) ?? [];
    return whole.endsWith('}') && tools.some(({ name }) => name === begun) ? 'garbled' : [];
  }
  if (!whole.startsWith(OPEN)) return [];

  const blocks = whole.split(OPEN).slice(1);
  const calls = blocks.map((block) => block.trim()).flatMap(taggedCalls);
  return calls.length > 0 && calls.every(isOffered) ? calls : 'garbled';
}

function taggedCalls(block: string): (WireCall | undefined)[] {
  if (!block.endsWith(CLOSE)) return [undefined];
  const inside = block.slice(0, -CLOSE.length).trim();
  const json = parseJson(inside);
  return json === undefined ? [xmlCall(inside)] : [json].flat().map(jsonCall);
}

function jsonCall(json: unknown): WireCall | undefined {
  const call = JsonCall.safeParse(json).data;
  const written = call?.arguments ?? call?.parameters;
  return call && written !== undefined ? { name: call.name, arguments: argumentsText(written) } : undefined;
}

function xmlCall(text: string): WireCall | undefined {
  const [, name, inside = ''] = /^<function=([^>]+)>(.*)<\/function>$/s.exec(text) ?? [];
  const entries = [];
  for (const parameter of inside.split('<parameter=').slice(1)) {
    const [, key, value = ''] = /^([^>]+)>(.*)<\/parameter>$/s.exec(parameter.trimEnd()) ?? [];
    if (!key) return undefined;
    entries.push([key, value.replace(/^\n|\n$/g, '')]);
  }
  return name ? { name, arguments: JSON.stringify(Object.fromEntries(entries)) } : undefined;
}
