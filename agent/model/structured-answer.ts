import { t } from '@/lib/words';
import type { Fact } from '@/schema/journal/entries';
import type { Issue } from '@/schema/journal/envelope';
import { lastOf, type Path, since } from '@/schema/journal/path';
import type { AnswerFormat } from '@/schema/structured/answer-format';
import { readAnswer } from '@/schema/structured/read-answer';

const MOST_REPAIRS = 2;
const MOST_ISSUES = 10;
const LONGEST_ISSUE = 200;

export function formatInstruction({ schema, columns }: AnswerFormat): string {
  const shape = columns
    ? `as {"rows":[...]}. Each row is an object with exactly the keys ${JSON.stringify(columns)}. A value is text or a number, or null if it is unknown.`
    : `fitting this schema: ${JSON.stringify(schema)}`;
  return `[Give your final answer as JSON alone, ${shape}]`;
}

/** The schema for the provider's own structured output, on the next request. */
export const answerSchemaFor = (path: Path): Record<string, unknown> | undefined =>
  lastOf(path, 'user')?.format?.schema;

/** Whether the next request asks for an answer to be put right. */
export const isRepairing = (path: Path): boolean =>
  lastOf(since(path, 'user', 'assistant'), 'note')?.about === 'format';

const inWords = ({ path, message }: Issue): string =>
  `${path && `${path}: `}${message}`.slice(0, LONGEST_ISSUE).toWellFormed();

const failure = (message: string): Fact => ({ type: 'end', outcome: 'failed', cause: 'format', message });

/** What must follow a final answer that misses its format: a `note` that asks for a repair, or the run's `end`. */
export function objectionTo(path: Path): Fact | undefined {
  const format = lastOf(path, 'user')?.format;
  const reply = lastOf(path, 'assistant');
  if (!format || !reply || reply.byUser) return undefined;
  const reading = readAnswer(reply.text, format);
  if (!('issues' in reading)) return undefined;

  // Retry starts the count afresh.
  const attempt = since(path, 'user', 'continue');
  // A repair would be cut at the same place, or fit only by leaving rows out without a word.
  if (reply.incomplete && attempt.includes(reply))
    return failure(t('The answer was cut short, so it does not fit the format. Ask for less at once, or try again.'));
  const problems = reading.issues.slice(0, MOST_ISSUES).map(inWords);
  if (attempt.filter((entry) => entry.type === 'note' && entry.about === 'format').length >= MOST_REPAIRS) {
    return failure(
      t(
        'The answer still does not fit the format after two repairs. Try again, simplify the format or choose a more capable model. The first fault: {problem}',
        { problem: problems[0] ?? '' },
      ),
    );
  }
  const text = `Your answer does not fit the format:\n${problems.join('\n')}\nGive the whole answer again, as JSON alone. Invent nothing.`;
  return { type: 'note', about: 'format', text };
}
