/** Works a value out once for each object. Entries never change, so what follows from one never goes stale. */
export function onceEach<Key extends object, Value extends NonNullable<unknown>>(
  derive: (key: Key) => Value,
): (key: Key) => Value {
  const known = new WeakMap<Key, Value>();
  return (key) => {
    const value = known.get(key) ?? derive(key);
    known.set(key, value);
    return value;
  };
}
