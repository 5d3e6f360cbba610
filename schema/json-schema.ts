// Schemas that are not ours: an MCP server's, and the user's for an answer. The validator generates no code.
import { Validator } from '@cfworker/json-schema';
import type { Issue } from './envelope';

export type JsonSchema = Record<string, unknown>;

/** Every way in which `value` misses `schema`; none if it fits. */
export function issuesAgainst(schema: JsonSchema, value: unknown): Issue[] {
  const { errors } = new Validator(structuredClone(schema), '2020-12', false).validate(value);
  return errors.map(({ instanceLocation, keyword, error }) => ({
    path: instanceLocation.slice(1),
    keyword,
    message: error,
  }));
}
