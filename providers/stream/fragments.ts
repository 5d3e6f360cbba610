import { parseJson } from '@/lib/json';

/** A tool call as the server sent it, or a piece of one. */
export interface WireCall {
  index?: number;
  id?: string;
  name: string;
  arguments: string;
  /** Fields that must return with this call. */
  extra?: unknown;
}

/** Adds a piece to its call. Neither indexes nor ids can be relied on: either may be missing, shared or ever new. */
export function addFragment(calls: WireCall[], fragment: WireCall): void {
  const call = ownerOf(calls, fragment);
  if (!call || opensAnother(calls, call, fragment)) {
    calls.push({ ...fragment });
    return;
  }
  call.id ||= fragment.id;
  call.extra ??= fragment.extra;
  if (fragment.name !== call.name) call.name += fragment.name;
  // Gateways in front of Anthropic pass on its empty placeholder, and then the real arguments.
  if (call.arguments === '{}' && fragment.arguments.startsWith('{')) call.arguments = '';
  call.arguments += fragment.arguments;
}

function ownerOf(calls: WireCall[], { index, id }: WireCall): WireCall | undefined {
  const peers = index === undefined ? calls : calls.filter((call) => call.index === index);
  return peers.findLast((call) => id && call.id === id) ?? peers.at(-1);
}

function opensAnother(calls: WireCall[], call: WireCall, fragment: WireCall): boolean {
  if (!fragment.name || !call.name) return false;
  if (fragment.id && calls.every(({ id }) => id !== fragment.id)) return true;
  return fragment.arguments.trimStart().startsWith('{') && isWhole(call);
}

export function isWhole(call: WireCall): boolean {
  return parseJson(call.arguments) !== undefined;
}

/** Some servers send the arguments as an object. */
export function argumentsText(value: unknown): string {
  return typeof value === 'string' ? value : value == null ? '' : JSON.stringify(value);
}
