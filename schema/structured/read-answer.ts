// The one judge of a structured answer, for the loop and for the panel.

import { errorText } from '@/lib/error-text';
import { parseJson } from '@/lib/json';
import type { Issue } from '@/schema/journal/envelope';
import type { AnswerFormat } from './answer-format';
import { issuesAgainst } from './json-schema';

export interface FittingAnswer {
  json: string;
  /** What the model wrote around its code fence. */
  remark: string;
}

// No line of JSON starts with a backtick, so a fence inside one of its strings cannot end the block.
const FENCED = /^ *```(?:json\w?)?[ \t]*\r?\n(.*?)(?:^ *```|``` *$)|^```(?:json)?([^\n]*)```$/gims;

/** Takes off a code fence. Of several, none can be told to be the answer. */
export function unfenced(text: string): FittingAnswer {
  const [block, ...others] = text.matchAll(FENCED);
  if (!block || others.length > 0) return { json: text.trim(), remark: '' };
  const around = [text.slice(0, block.index), text.slice(block.index + block[0].length)];
  return { json: (block[1] ?? block[2] ?? '').trim(), remark: around.join('').trim() };
}

export function readAnswer(text: string, { schema, columns }: AnswerFormat): FittingAnswer | { issues: Issue[] } {
  const { json: written, remark } = unfenced(text);
  // The wrapper around named columns is ours, so leaving it out is no fault worth another request.
  const json = columns && Array.isArray(parseJson(written)) ? `{"rows":${written}}` : written;
  let value: unknown;
  try {
    value = JSON.parse(json);
  } catch (error) {
    return { issues: [{ path: '', keyword: 'json', message: `Not one JSON value (${errorText(error)}).` }] };
  }
  const issues = issuesAgainst(schema, value);
  return issues.length > 0 ? { issues } : { json, remark };
}
