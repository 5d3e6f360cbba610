import type { AnswerFormat } from '@/schema/answer-format';
import type { Fact } from '@/schema/entries';
import { lastOf, type Path } from './path';

export const formatInstruction = ({ schema }: AnswerFormat): string =>
  `[Give your final answer as JSON alone, fitting this schema: ${JSON.stringify(schema)}]`;

/** The schema for the provider's own structured output, on the next request. */
export const answerSchemaFor = (path: Path): Record<string, unknown> | undefined =>
  lastOf(path, 'user')?.format?.schema;

/** What must follow a final answer that misses its format: a `note` that asks for a repair, or the run's `end`. */
export const objectionTo = (_path: Path): Fact | undefined => undefined;
