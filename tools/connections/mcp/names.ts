// Names that every provider accepts: at most 64 letters, digits, "_" and "-", starting with a letter.

import { asciiWords } from '@/lib/fold';
import { freeName } from '@/lib/free-name';

const LONGEST = 64;
const LONGEST_SERVER = 20;
const FILLER = /^(?:mcp|servers?|www|api|official|remote)$/;

const firstFree = (nameFor: (mark: string) => string, taken: ReadonlySet<string>): string =>
  freeName(
    nameFor(''),
    (name) => taken.has(name),
    (number) => nameFor(String(number)),
  );

const slug = (text: string): string =>
  asciiWords(text)
    .map((word) => word.replace(/^\d+/, ''))
    .filter((word) => word && !FILLER.test(word))
    .join('_')
    .slice(0, LONGEST_SERVER)
    .replace(/_$/, '');

/** From what the server calls itself, or else from its host: "mcp.linear.app" is "linear". */
export function serverName(url: string, ownName: string | undefined, taken: ReadonlySet<string>): string {
  const name = slug(ownName ?? '') || slug(new URL(url).hostname.replace(/\.[a-z]+$/, '')) || 'server';
  return firstFree((mark) => name + mark, taken);
}

/** Ends with the tool's own name; the server's gives way first. It always holds "__" or is long, as no built-in tool's is. */
export function offeredName(server: string, tool: string, taken: ReadonlySet<string>): string {
  const own = tool.replace(/[^\w-]/gu, '_');
  return firstFree((mark) => {
    const room = LONGEST - own.length - mark.length - 2;
    if (room > 0) return `${server.slice(0, room)}${mark}__${own}`;
    if (!mark && own.length <= LONGEST && /^[a-z]/i.test(own)) return own;
    return `t${mark}${own.slice(-(LONGEST - 1 - mark.length))}`;
  }, taken);
}
