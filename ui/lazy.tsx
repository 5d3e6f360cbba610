import type { ComponentType, VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';

type Lazy<Props> = ((props: Props) => VNode | null) & { preload(): Promise<void> };

/** A component whose code is fetched when it is first needed. `Placeholder` stands in for it until then. */
export function lazy<Props extends object>(
  load: () => Promise<ComponentType<Props>>,
  Placeholder?: ComponentType<Props>,
): Lazy<Props> {
  let Loaded: ComponentType<Props> | undefined;
  async function preload(): Promise<void> {
    Loaded = await load();
  }
  function Standing(props: Props): VNode | null {
    const [, setReady] = useState(false);
    const Component = Loaded ?? Placeholder;
    useEffect(() => {
      if (Component === Placeholder) void preload().then(() => setReady(true));
    }, []);
    return Component ? <Component {...props} /> : null;
  }
  return Object.assign(Standing, { preload });
}
