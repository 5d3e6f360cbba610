// Puts a row's values in the place of `{column}`. A value stays a value: it never becomes part of a query or an address.

import type { Tool } from '@/agent/tool';
import { mapLeaves } from '@/schema/recipes/text';
import { inQuotes, listed } from '@/schema/tables/names';
import type { Cell } from '@/schema/tables/tables';
import { ToolError } from '@/schema/tool-error';

type Arguments = Record<string, unknown>;

const HOLE = /\{\{([^{}]+)\}\}|\{([^{}]+)\}/g;
const LIKE_A_COLUMN = /^\s*[\p{L}_][\p{L}\p{M}\p{N}_]*\s*$/u;

function placeOf(name: string, columns: string[]): number {
  const exact = columns.indexOf(name.trim());
  const place = exact >= 0 ? exact : columns.findIndex((each) => each.toLowerCase() === name.trim().toLowerCase());
  // Left as it is, a misspelt name would be entered for every row.
  if (place < 0 && LIKE_A_COLUMN.test(name))
    throw new ToolError('invalid_arguments', `The query has no column ${name}. It gives: ${listed(columns)}.`);
  return place;
}

function written(cell: Cell, kind: string | undefined, before: string): string {
  const text = String(cell ?? '');
  if (kind === 'address' || kind === 'destination') return before.trim() ? encodeURIComponent(text) : text;
  if (kind === 'formula') return `(${text})`;
  if (kind !== 'sql') return text;
  const escaped = inQuotes(text);
  const isInQuotes = before.split("'").length % 2 === 0;
  if (isInQuotes) return escaped;
  return cell === null ? 'NULL' : typeof cell === 'number' ? `(${text})` : `'${escaped}'`;
}

export function filledIn(args: Arguments, tool: Tool | undefined, columns: string[], row: Cell[]): Arguments {
  const kinds = new Map(Object.entries(tool?.argumentKinds ?? {}));
  return mapLeaves(args, (leaf, path) => {
    if (typeof leaf !== 'string') return leaf;
    return leaf.replace(HOLE, (whole, double: string | undefined, single: string, at: number) => {
      const place = placeOf(double ?? single, columns);
      return place < 0 ? whole : written(row[place] ?? null, kinds.get(path.join('.')), leaf.slice(0, at));
    });
  }) as Arguments;
}
