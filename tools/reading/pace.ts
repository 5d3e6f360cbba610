const BUSY_MS = 25;

/**
 * Walks a long sequence without holding the thread: Stop arrives as a message to this thread,
 * and in Firefox the panel is drawn on it too.
 */
export async function eachPaced<Item>(
  items: Iterable<Item>,
  signal: AbortSignal,
  visit: (item: Item) => void,
): Promise<void> {
  let restedAt = Date.now();
  for (const item of items) {
    visit(item);
    if (Date.now() - restedAt < BUSY_MS) continue;
    await new Promise((resolve) => setTimeout(resolve));
    signal.throwIfAborted();
    restedAt = Date.now();
  }
}
