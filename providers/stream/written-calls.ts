import { z } from 'zod';
import { parseJson } from '@/lib/json';
import type { Draft, ToolSpec } from '@/schema/model';
import { argumentsText, type WireCall } from './fragments';

const OPEN = '<tool_call>';
const CLOSE = '</tool_call>';

const JsonCall = z.strictObject({
  type: z.literal('function').optional(),
  name: z.string(),
  arguments: z.unknown().optional(),
  parameters: z.unknown().optional(),
});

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
    const call = jsonCall(whole);
    if (isOffered(call)) return [call];
    const [, begun] = /^\{\s*"name":\s*"([^"]+)",\s*"arguments"/.exec(whole) ?? [];
    return whole.endsWith('}') && tools.some(({ name }) => name === begun) ? 'garbled' : [];
  }
  if (!whole.startsWith(OPEN)) return [];

  const blocks = whole.split(OPEN).slice(1);
  const calls = blocks.map((block) => block.trim()).map(taggedCall);
  return calls.every(isOffered) ? calls : 'garbled';
}

function taggedCall(block: string): WireCall | undefined {
  if (!block.endsWith(CLOSE)) return undefined;
  const inside = block.slice(0, -CLOSE.length).trim();
  return jsonCall(inside) ?? xmlCall(inside);
}

function jsonCall(text: string): WireCall | undefined {
  const call = JsonCall.safeParse(parseJson(text)).data;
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
