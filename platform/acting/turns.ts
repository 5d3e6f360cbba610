const lastInLine = new Map<number, Promise<unknown>>();

/** Calls on one tab take turns, in the order in which they came. One that is stopped gives up its turn. */
export function inTurn<Result>(tabId: number, signal: AbortSignal, work: () => Promise<Result>): Promise<Result> {
  const turn = (lastInLine.get(tabId) ?? Promise.resolve()).then(() => {
    signal.throwIfAborted();
    return new Promise<Result>((resolve, reject) => {
      signal.addEventListener('abort', () => reject(signal.reason));
      work().then(resolve, reject);
    });
  });
  const over: Promise<unknown> = turn
    .catch(() => {})
    .then(() => lastInLine.get(tabId) === over && lastInLine.delete(tabId));
  lastInLine.set(tabId, over);
  return turn;
}
