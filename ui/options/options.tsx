import { Archive, Brain, Gauge, Globe, Plug, Table2, Wrench, X } from 'lucide-preact';
import type { VNode } from 'preact';
import { useEffect, useErrorBoundary, useState } from 'preact/hooks';
import type { Host } from '@/schema/host';
import { messageOf, PageContext, usePageState } from './context';
import { DataSection } from './data/data-section';
import { Notice } from './layout';
import { LimitsSection } from './limits-section';
import { MemorySection } from './memory/memory-section';
import { ModelSection } from './model/model-section';
import { SitesSection } from './sites/sites-section';
import { TablesSection } from './tables/tables-section';
import { ToolsSection } from './tools/tools-section';

// The first is not titled "Model", because its input has that name.
const SECTIONS = [
  { hash: '#model', title: 'Set-up', Icon: Plug, Body: ModelSection },
  { hash: '#limits', title: 'Limits', Icon: Gauge, Body: LimitsSection },
  { hash: '#tools', title: 'Tools', Icon: Wrench, Body: ToolsSection },
  { hash: '#sites', title: 'Sites', Icon: Globe, Body: SitesSection },
  { hash: '#tables', title: 'Tables', Icon: Table2, Body: TablesSection },
  { hash: '#memory', title: 'Memory', Icon: Brain, Body: MemorySection },
  { hash: '#backup', title: 'Backup', Icon: Archive, Body: DataSection },
] as const;

export function Options({ host }: { host: Host }): VNode {
  const [crash] = useErrorBoundary();
  if (!crash) return <Sections host={host} />;
  return (
    <main class="crash">
      <Notice tone="bad" action={{ label: 'Reload', run: () => location.reload() }}>
        The settings could not be loaded: {messageOf(crash)}
      </Notice>
    </main>
  );
}

function Sections({ host }: { host: Host }): VNode {
  const [hash, setHash] = useState(location.hash);
  const [failure, setFailure] = useState<string>();
  const page = usePageState(host, setFailure);
  const current = SECTIONS.find((section) => section.hash === hash) ?? SECTIONS[0];

  useEffect(() => {
    const follow = (): void => setHash(location.hash);
    follow();
    addEventListener('hashchange', follow);
    return () => removeEventListener('hashchange', follow);
  }, []);

  return (
    <div class="options">
      <header>
        <p class="brand">
          <img src="/icon/48.png" alt="" width="24" height="24" />
          Sidehand
        </p>
        <nav aria-label="Settings">
          {SECTIONS.map((section) => (
            <a key={section.hash} href={section.hash} aria-current={section === current ? 'page' : undefined}>
              <section.Icon />
              {section.title}
            </a>
          ))}
        </nav>
      </header>
      <main>
        <h1>{current.title}</h1>
        {page && (
          <PageContext.Provider value={page}>
            <current.Body />
          </PageContext.Provider>
        )}
      </main>
      {failure && (
        <div class="toast" role="alert">
          <p>That change was not made. {failure}</p>
          <button type="button" class="icon" aria-label="Dismiss" onClick={() => setFailure(undefined)}>
            <X />
          </button>
        </div>
      )}
    </div>
  );
}
