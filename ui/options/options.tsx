import {
  Archive,
  Brain,
  Cable,
  Clock,
  Gauge,
  Globe,
  Info,
  ListChecks,
  MessageSquareText,
  Plug,
  Table2,
  Wrench,
} from 'lucide-preact';
import type { VNode } from 'preact';
import { useEffect, useErrorBoundary, useRef, useState } from 'preact/hooks';
import { errorText } from '@/lib/error-text';
import { t } from '@/lib/words';
import type { Host } from '@/schema/host';
import { useSingleClicks } from '@/ui/use-single-clicks';
import { AboutSection } from './about/about-section';
import { ConnectionsSection } from './connections/connections-section';
import { DataSection } from './data/data-section';
import { InstructionsSection } from './instructions-section';
import { KeptSection } from './kept-section';
import { Notice } from './layout';
import { LimitsSection } from './limits-section';
import { MemorySection } from './memory/memory-section';
import { ModelSection } from './model/model-section';
import { RecipesSection } from './recipes/recipes-section';
import { SchedulesSection } from './schedules/schedules-section';
import { SitesSection } from './sites/sites-section';
import { TablesSection } from './tables/tables-section';
import { Toast, UndoToast } from './toast';
import { ToolsSection } from './tools/tools-section';
import { type Deletion, PageContext, usePageState } from './use-page';

// The first is not titled "Model", because its input has that name.
const SECTIONS = [
  { hash: '#model', title: t('Set-up'), Icon: Plug, Body: ModelSection },
  { hash: '#instructions', title: t('Instructions'), Icon: MessageSquareText, Body: InstructionsSection },
  { hash: '#limits', title: t('Limits'), Icon: Gauge, Body: LimitsSection },
  { hash: '#tools', title: t('Tools'), Icon: Wrench, Body: ToolsSection },
  { hash: '#sites', title: t('Sites'), Icon: Globe, Body: SitesSection },
  { hash: '#connections', title: t('Connections'), Icon: Cable, Body: ConnectionsSection },
  { hash: '#recipes', title: t('Recipes'), Icon: ListChecks, Body: RecipesSection },
  { hash: '#schedules', title: t('Schedules'), Icon: Clock, Body: SchedulesSection },
  { hash: '#tables', title: t('Tables'), Icon: Table2, Body: TablesSection },
  { hash: '#memory', title: t('Memory'), Icon: Brain, Body: MemorySection },
  { hash: '#backup', title: t('Backup'), Icon: Archive, Body: DataSection },
  { hash: '#about', title: t('About'), Icon: Info, Body: AboutSection },
] as const;

export function Options({ host }: { host: Host }): VNode {
  const [crash] = useErrorBoundary();
  if (!crash) return <Sections host={host} />;
  return (
    <main class="crash">
      <Notice tone="bad" action={{ label: t('Reload'), run: () => location.reload() }}>
        {t('The settings could not be loaded: {cause}', { cause: errorText(crash) })}
      </Notice>
    </main>
  );
}

function Sections({ host }: { host: Host }): VNode {
  const [hash, setHash] = useState(location.hash);
  const [failure, setFailure] = useState<string>();
  const [deletions, setDeletions] = useState<Deletion[]>([]);
  const page = usePageState(host, setFailure, (deletion) => setDeletions((all) => [...all, deletion]));
  const root = useRef<HTMLDivElement>(null);
  useSingleClicks(root);
  const current = SECTIONS.find((section) => section.hash === hash) ?? SECTIONS[0];

  useEffect(() => {
    const follow = (): void => setHash(location.hash);
    follow();
    addEventListener('hashchange', follow);
    return () => removeEventListener('hashchange', follow);
  }, []);

  return (
    <div ref={root} class="options">
      <header>
        <p class="brand">
          <img src="/icon/48.png" alt="" width="24" height="24" />
          Sidehand
        </p>
        <nav aria-label={t('Settings')}>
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
            {SECTIONS.map((section) => (
              <KeptSection key={section.hash} shown={section === current}>
                <section.Body />
              </KeptSection>
            ))}
          </PageContext.Provider>
        )}
      </main>
      <div class="toasts">
        {failure && (
          <div role="alert">
            <Toast text={`${t('That change was not made.')} ${failure}`} onDismiss={() => setFailure(undefined)} />
          </div>
        )}
        <UndoToast
          deletions={deletions}
          onForget={(some) => setDeletions((all) => all.filter((each) => !some.includes(each)))}
        />
      </div>
    </div>
  );
}
