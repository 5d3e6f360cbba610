import { errorText } from '@/lib/error-text';
import { parseExactly } from '@/lib/exact-json';
import { isRecord } from '@/lib/json';
import type { Answers } from '@/schema/tables/files';
import { gridSource, recordSource } from './records';
import type { Source } from './source';
import { textChunks } from './text';
import { t } from './words';

const MAX_WRAPPERS = 4;

function parseDocumentOrLines(text: string): unknown {
  try {
    return parseExactly(text);
  } catch (whole) {
    const values: unknown[] = [];
    for (const [index, line] of text.split('\n').entries()) {
      try {
        if (line.trim() !== '') values.push(parseExactly(line));
      } catch (error) {
        throw new Error(
          values.length > 0
            ? t('Line {line} is not valid JSON ({cause}). Correct it, or export it again.', {
                line: index + 1,
                cause: errorText(error),
              })
            : t('The file is not valid JSON ({cause}). Correct it, or export it again.', { cause: errorText(whole) }),
        );
      }
    }
    return values;
  }
}

function listSource(name: string, list: unknown[]): Source {
  if (list.every(Array.isArray)) return gridSource(name, list);
  return recordSource(
    name,
    list.map((item) => (isRecord(item) ? item : { value: item })),
  );
}

/** The lists of rows inside an object such as `{ "data": { "items": [...] } }`. */
function wrappedLists(wrapper: object, depth: number): [string, unknown[]][] {
  return Object.entries(wrapper).flatMap(([key, value]): [string, unknown[]][] => {
    if (Array.isArray(value)) return value.some((item) => typeof item === 'object' && item) ? [[key, value]] : [];
    return isRecord(value) && depth < MAX_WRAPPERS ? wrappedLists(value, depth + 1) : [];
  });
}

function objectSources(object: Record<string, unknown>): Source[] {
  const { columns, data = object.rows } = object;
  const named = Array.isArray(columns) && columns.every((column) => typeof column === 'string');
  if (named && Array.isArray(data) && data.every(Array.isArray)) return [{ ...gridSource('', data), header: columns }];

  const entries = Object.entries(object);
  const values = Object.values(object);
  const shapes = new Set(values.map((value) => (isRecord(value) ? Object.keys(value)[0] : undefined)));
  const keyed = values.length > 1 && values.every(isRecord);
  const lists = keyed && shapes.size === 1 ? [] : wrappedLists(object, 1);
  if (lists.length > 0) {
    const notes = [t('Only the rows under {keys} were read.', { keys: lists.map(([key]) => `“${key}”`).join(', ') })];
    return lists.map(([key, list]) => ({
      ...listSource(key, list),
      notes: entries.length > lists.length ? notes : [],
    }));
  }
  if (keyed)
    return [
      recordSource(
        '',
        entries.map(([key, value]) => ({ _key: key, ...(value as object) })),
      ),
    ];
  const [first] = values;
  if (
    Array.isArray(first) &&
    values.every((value): value is unknown[] => Array.isArray(value) && value.length === first.length)
  ) {
    const rows = first.map((_, row) => values.map((column) => column[row]));
    return [{ ...gridSource('', rows), header: Object.keys(object) }];
  }
  return [recordSource('', [object])];
}

export async function jsonSources(file: Blob, answers: Answers): Promise<Source[]> {
  let text = '';
  for await (const [chunk] of textChunks(file, answers)) text += chunk;
  const value = parseDocumentOrLines(text);
  if (Array.isArray(value)) return [listSource('', value)];
  return isRecord(value) ? objectSources(value) : [];
}
