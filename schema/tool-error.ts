import type { Issue, ToolFailure } from './journal/envelope';

/** A failure that goes back to the model as it stands. Its message says what to try next. */
export class ToolError extends Error {
  readonly failure: ToolFailure;

  constructor(
    code: string,
    message: string,
    { retryable = false, issues }: { retryable?: boolean; issues?: Issue[] } = {},
  ) {
    super(message);
    this.failure = { code, message, retryable, ...(issues && { issues }) };
  }
}

/** Not a failure: the fetch, or the tab, was sent on to `address`, which the policy has yet to judge. */
export class Redirected extends Error {
  constructor(
    readonly address: string,
    readonly tabId?: number,
  ) {
    super('The address redirects.');
  }
}

export const OUT_OF_REACH = new ToolError('out_of_reach', 'The tool tried to use something that it had not declared.');
