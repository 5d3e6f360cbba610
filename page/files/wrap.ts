/** Puts `instead` in the place of a method until the signal aborts. It is given the call as it would have been made. */
export function wrap<Owner extends object>(
  owner: Owner,
  name: keyof Owner,
  signal: AbortSignal,
  instead: (original: () => unknown, self: Owner, args: unknown[]) => unknown,
): void {
  const isOwn = Object.hasOwn(owner, name);
  const original = owner[name] as (...args: unknown[]) => unknown;
  const wrapper = new Proxy(original, {
    apply(_target, self, args) {
      const call = (): unknown => Reflect.apply(original, self, args);
      // The page may have kept it, or wrapped it in turn.
      return signal.aborted ? call() : instead(call, self, args);
    },
  });
  Reflect.set(owner, name, wrapper);
  signal.addEventListener('abort', () => {
    if (owner[name] !== wrapper) return;
    if (isOwn) Reflect.set(owner, name, original);
    else Reflect.deleteProperty(owner, name);
  });
}
