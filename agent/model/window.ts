// How much of the model's window a request takes, and how to make it fit.
// tokenx aims at the average, which suits a total. A single part must not overshoot, so tools/reading/tokens.ts errs high.
import { estimateTokenCount } from 'tokenx';
import { onceEach } from '@/lib/once-each';
import { lastOf, type Path, since } from '@/schema/journal/path';
import type { Message, ModelRequest } from '@/schema/model';

const IMAGE_TOKENS = 1600;
const FRAMING_TOKENS = 4;
const SHORTEST_CLIP = 200;
const LARGEST_RESULT = 6000;
const LARGEST_LEAN_STEP = 2000;

export function messageText(message: Message): string {
  if (message.role === 'tool') return message.content;
  const calls = message.role === 'assistant' ? message.calls.map((call) => `\n${call.name}(${call.arguments})`) : [];
  return message.text + calls.join('');
}

export const messageTokens = onceEach((message: Message): number => {
  const images = message.role === 'assistant' ? 0 : (message.images?.length ?? 0);
  return FRAMING_TOKENS + estimateTokenCount(messageText(message)) + images * IMAGE_TOKENS;
});

export const tokensOf = (messages: Message[]): number =>
  messages.reduce((sum, message) => sum + messageTokens(message), 0);

const toolsTokens = onceEach((tools: ModelRequest['tools']): number => estimateTokenCount(JSON.stringify(tools)));

export const requestTokens = ({ system, messages, tools }: ModelRequest): number =>
  estimateTokenCount(system) + toolsTokens(tools) + tokensOf(messages);

/** Our estimate, corrected by how far below the server's own count the last one fell. */
export function correctedTokens(path: Path, estimate: number): number {
  const recent = since(path, 'summary', 'setup');
  const index = recent.findLastIndex((entry) => entry.type === 'assistant' && entry.usage?.input !== undefined);
  const counted = lastOf(recent.slice(0, index + 1), 'assistant')?.usage?.input ?? 0;
  const estimated = lastOf(recent.slice(0, index + 1), 'request')?.estimatedTokens ?? 0;
  return estimate + Math.max(0, counted - estimated);
}

/** The known window, or a smaller limit that this model's server has stated. Infinity if nobody knows. */
export function windowOf(path: Path, contextTokens = Infinity): number {
  let purpose = 'answer';
  let stated = Infinity;
  for (const entry of since(path, 'setup')) {
    if (entry.type === 'request') purpose = entry.purpose;
    if (entry.type === 'failure' && purpose === 'answer') stated = entry.fault.limitTokens ?? stated;
  }
  return Math.min(contextTokens, stated);
}

export const resultTokensFor = (contextTokens: number): number =>
  Math.max(SHORTEST_CLIP, Math.min(LARGEST_RESULT, Math.floor(contextTokens / 4)));

export const leanShare = (resultTokens: number, callCount: number): number =>
  Math.max(SHORTEST_CLIP, Math.floor(Math.min(resultTokens, LARGEST_LEAN_STEP) / callCount));

export const clipText = (text: string, share: number): string =>
  text.slice(0, Math.floor(text.length * share)).toWellFormed();

/** The last resort, when even the newest messages overflow: shortens the largest results and tells the model so. */
export function clipResults(request: ModelRequest, budget: number): ModelRequest {
  let excess = requestTokens(request) - budget;
  if (excess <= 0) return request;
  const sizes = request.messages
    .flatMap((message) => (message.role === 'tool' ? messageTokens(message) : []))
    .sort((a, b) => b - a);
  // Lowers a common ceiling, one result at a time, until enough has been saved.
  let ceiling = sizes[0] ?? 0;
  for (let above = 1; above <= sizes.length && excess > 0; above++) {
    const drop = Math.min(ceiling - (sizes[above] ?? 0), excess / above);
    ceiling -= drop;
    excess -= drop * above;
  }
  const most = Math.max(ceiling, SHORTEST_CLIP);
  return { ...request, messages: request.messages.map((message) => clipResult(message, most)) };
}

function clipResult(message: Message, most: number): Message {
  const tokens = messageTokens(message);
  if (message.role !== 'tool' || tokens <= most) return message;
  if (message.images) {
    const content = `${message.content}\n[Its picture does not fit the context. Tell the user, or ask for less at a time.]`;
    return clipResult({ ...message, content, images: undefined }, most);
  }
  // Leaves room for the note, and for escaping the text again.
  const share = (0.9 * (most - 60)) / tokens;
  const note = `Only the first ${Math.round(share * 100)}% of this result fits the context. Tell the user, or ask for less at a time.`;
  return {
    ...message,
    content: JSON.stringify({ ok: message.ok, result: { note, start: clipText(message.content, share) } }),
  };
}
