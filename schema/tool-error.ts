import type { Leg } from './acting/acting';
import type { ErrorCode } from './error-words';
import type { ToolFailure } from './journal/envelope';

/** `message` tells the model what to try next. The user gets the code's words, unless `forUser` gives better ones. */
export class ToolError extends Error {
  readonly failure: ToolFailure;

  constructor(code: ErrorCode, message: string, more?: Partial<Omit<ToolFailure, 'code' | 'message'>>) {
    super(message);
    this.failure = { code, message, retryable: false, ...more };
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

/** Not a failure: the call has done a part, and the policy has yet to judge the next. */
export class Unfinished extends Error {
  constructor(readonly leg: Leg) {
    super('The call has more to do.');
  }
}

export const OUT_OF_REACH = new ToolError('out_of_reach', 'The tool tried to use something that it had not declared.');
