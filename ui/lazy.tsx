import type { ComponentType, VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';

/** A component whose code is fetched when it is first needed. `Placeholder` stands in for it until then. */
export function lazy<Props extends object>(
  load: () => Promise<ComponentType<Props>>,
  Placeholder?: ComponentType<Props>,
): (props: Props) => VNode | null {
  let Loaded: ComponentType<Props> | undefined;
  return (props) => {
    const [, setReady] = useState(false);
    const Component = Loaded ?? Placeholder;
    useEffect(() => {
      if (Component !== Placeholder) return;
      void load().then((loaded) => {
        Loaded = loaded;
        setReady(true);
      });
    }, []);
    return Component ? <Component {...props} /> : null;
  };
}
