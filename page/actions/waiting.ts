// Actions are generators, and each `yield` hands the turn back to the background, which resumes them a moment later.
// So no action needs a timer or a frame, both of which a tab in the background withholds, and Stop works mid-action.

/** Resumed with whether a request that the action caused is still under way. */
export type Work<Result = void> = Generator<undefined, Result, boolean>;

export const OUTLINE = 'sidehand-outline';
const LONGEST_STIR_MS = 1500;
const LONGEST_LOAD_MS = 8000;
/** In a hidden tab the page's own timers fire once a second. */
const THROTTLE_MS = 1000;

const patience = (ms: number): number => ms + (document.hidden ? THROTTLE_MS : 0);

/** Returns false until a timer that it set has fired, then true once. */
export function ticker(): () => boolean {
  let state: 'idle' | 'set' | 'fired' = 'idle';
  return () => {
    const fired = state === 'fired';
    if (state === 'idle')
      setTimeout(() => {
        state = 'fired';
      });
    state = fired ? 'idle' : 'set';
    return fired;
  };
}

/** Waits for something to be found, for longer while the page is loading. */
export function* until<Found>(find: () => Found, ms: number): Work<Found> {
  const start = Date.now();
  for (let from = start; ; ) {
    // Taken first, so that the last look comes after the time is up, however late the turn was.
    const late = Date.now() - from > patience(ms) || Date.now() - start > LONGEST_LOAD_MS;
    const found = find();
    if (found || late) return found;
    if (yield) from = Date.now();
  }
}

const busyParts = (): number => document.querySelectorAll('[aria-busy=true]').length;

function isAnimating(): boolean {
  return document
    .getAnimations()
    .some(
      ({ id, playState, effect }) =>
        id !== OUTLINE && playState === 'running' && Number(effect?.getComputedTiming().endTime) <= 1000,
    );
}

/** Does something, then waits until the page has been still for `quietMs`, or for `firstMs` if it has not stirred at all. */
export function* settling<Result>(near: Element, act: () => Result, quietMs: number, firstMs = quietMs): Work<Result> {
  const busyBefore = busyParts();
  let stirred = false;
  let last = 0;
  const observer = new MutationObserver(() => {
    stirred = true;
    last = Date.now();
  });
  for (const root of new Set([document, near.getRootNode()]))
    observer.observe(root, { subtree: true, childList: true, attributes: true, characterData: true });
  try {
    const result = act();
    const start = Date.now();
    last = start;
    for (let loaded = start, calmTurns = 0; calmTurns < 2; ) {
      const loading = (yield) || busyParts() > busyBefore;
      const now = Date.now();
      if (loading) loaded = now;
      if (loading || (!document.hidden && isAnimating())) last = now;
      calmTurns =
        now - last >= (stirred ? quietMs : firstMs > quietMs ? patience(firstMs) : firstMs) ? calmTurns + 1 : 0;
      // Some pages are never still.
      if (now - loaded > patience(Math.min(quietMs * 10, LONGEST_STIR_MS)) || now - start > LONGEST_LOAD_MS) break;
    }
    return result;
  } finally {
    observer.disconnect();
  }
}
