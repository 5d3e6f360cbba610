import { t } from '@/lib/words';
import type { ErrorCode } from '@/schema/error-words';
import { ToolError } from '@/schema/tool-error';

const refusal = (code: ErrorCode) => (message: string, forUser?: string) => new ToolError(code, message, { forUser });

export const invalid = refusal('invalid_expression');
export const noValue = refusal('undefined_result');
export const tooLarge = refusal('too_large');

export const ambiguous = (what: string, choices: string, forUser?: string): ToolError =>
  refusal('ambiguous')(`"${what}" can be read in more than one way. Write ${choices}.`, forUser);

export function eitherOr(typed: string, one: string, other: string): ToolError {
  const forUser = t('“{typed}” can be read in two ways. Write {one} or {other}.', { typed, one, other });
  return ambiguous(typed, `${one} or ${other}`, forUser);
}
