import { ToolError } from '@/schema/tool-error';

export const invalid = (message: string): ToolError => new ToolError('invalid_expression', message);

export const ambiguous = (what: string, choices: string): ToolError =>
  new ToolError('ambiguous', `"${what}" can be read in more than one way. Write ${choices}.`);

export const noValue = (message: string): ToolError => new ToolError('undefined_result', message);

export const tooLarge = (message: string): ToolError => new ToolError('too_large', message);
