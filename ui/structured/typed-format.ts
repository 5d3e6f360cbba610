// What the user types into the format dialog: a JSON Schema, or the names of columns.

import { errorText } from '@/lib/error-text';
import { isRecord } from '@/lib/json';
import { LANGUAGE, t } from '@/lib/words';
import type { AnswerFormat } from '@/schema/structured/answer-format';
import { unfenced } from '@/schema/structured/read-answer';
import { flawIn } from './schema-flaws';

type Typed = { format: AnswerFormat } | { problem: string };

const MOST_CHARACTERS = 50_000;
const MOST_COLUMNS = 100;

const BULLET = /^[ \t]*(?:[-*•–—]|\d{1,3}[.)])[ \t]+/gm;
/** Up to a separator, in any script, that stands outside quotes and brackets. */
const NAME =
  /(?:"[^"\n]{0,200}"|“[^”\n]{0,200}”|«[^»\n]{0,200}»|\([^)\n]{0,200}\)|（[^）\n]{0,200}）|[^,;|\t\r\n，；、､｜،؛፣])+/g;
const QUOTED = /^(?:"([^"]*)"|'([^']*)'|`([^`]*)`|“([^”]*)”|‘([^’]*)’|«([^»]*)»)$/;

export function readTypedFormat(typed: string): Typed {
  if (typed.length > MOST_CHARACTERS) {
    const most = MOST_CHARACTERS.toLocaleString(LANGUAGE);
    return { problem: t('A format can have {most} characters at most. Shorten it.', { most }) };
  }
  const { json: text } = unfenced(typed.replace(/[\u200B\uFEFF]/g, '').replaceAll('\u00A0', ' '));
  // Quoted keys show a schema that has lost its first brace, or an example in a list.
  return /^[{｛]|^\[\s*\{|["”]\s*:\s*["“{[]/.test(text) ? fromSchema(text) : fromColumns(text);
}

function fromSchema(text: string): Typed {
  let pasted: unknown;
  try {
    pasted = JSON.parse(text);
  } catch (error) {
    return {
      problem: /[“”]/.test(text)
        ? t('This is not valid JSON: it has curly quotes. Replace them with straight ones.')
        : t('This is not valid JSON ({cause}). Correct it, or just name the columns.', { cause: errorText(error) }),
    };
  }
  const schema = unwrapped(pasted);
  const problem = flawIn(schema);
  return problem ? { problem } : { format: { schema: schema as AnswerFormat['schema'] } };
}

/** Providers' manuals show a schema inside their own `response_format`, and it is copied with that. */
function unwrapped(pasted: unknown): unknown {
  const inner =
    isRecord(pasted) && !pasted.properties && (pasted.response_format ?? pasted.json_schema ?? pasted.schema);
  return isRecord(inner) ? unwrapped(inner) : pasted;
}

function fromColumns(text: string): Typed {
  const list = text.normalize().replace(/^\[([^[\]]*)\]$/, '$1');
  const columns = (list.replace(BULLET, '').match(NAME) ?? [])
    .map((name) => name.trim().replace(/\s+/g, ' '))
    .map((name) => (QUOTED.test(name) ? name.slice(1, -1).trim() : name))
    .filter(Boolean);
  if (columns.length === 0) return { problem: t('Name at least one column, or paste a JSON Schema.') };
  if (columns.length > MOST_COLUMNS)
    return { problem: t('An answer can have {most} columns at most. Leave some out.', { most: MOST_COLUMNS }) };
  const name = columns.find((each, at) =>
    columns.slice(0, at).some((other) => other.toLowerCase() === each.toLowerCase()),
  );
  if (name) return { problem: t('The column “{name}” is named twice. Remove or rename one.', { name }) };

  const cell = { type: ['string', 'number', 'boolean', 'null'] };
  const row = closed(columns.map((column) => [column, { ...cell }]));
  return { format: { columns, schema: closed([['rows', { type: 'array', items: row }]]) } };
}

const closed = (properties: [string, object][]): AnswerFormat['schema'] => ({
  type: 'object',
  properties: Object.fromEntries(properties),
  required: properties.map(([name]) => name),
  additionalProperties: false,
});

/** The text that gives this format again. */
export function typedFrom({ schema, columns }: AnswerFormat): string {
  if (!columns) return JSON.stringify(schema, null, 2);
  return columns.map((name) => (name.match(NAME)?.[0] === name ? name : `"${name}"`)).join(', ');
}
