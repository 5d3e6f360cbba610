// What the panel shows of tables is fetched when it is first needed.
import type { ComponentType, VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';

function lazy<Props extends object>(load: () => Promise<ComponentType<Props>>): (props: Props) => VNode | null {
  return (props) => {
    const [loaded, setLoaded] = useState<{ Component: ComponentType<Props> }>();
    useEffect(() => void load().then((Component) => setLoaded({ Component })), []);
    return loaded ? <loaded.Component {...props} /> : null;
  };
}

export const ImportCard = lazy(async () => (await import('./import-card')).ImportCard);
export const QueryResult = lazy(async () => (await import('./query-result')).QueryResult);
