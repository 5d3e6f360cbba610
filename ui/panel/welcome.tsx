import { Play, Table2 } from 'lucide-preact';
import type { VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { t } from '@/lib/words';
import type { Tab } from '@/schema/policy';
import { siteRules } from '@/storage/queries';
import { recipeCommands } from '@/storage/recipes/queries';
import { allTables } from '@/storage/tables/queries';
import { useActions } from '@/ui/use-actions';
import { useLive } from '@/ui/use-live';
import { type Idea, ideasFor, kindOfPage, WITHOUT_MODEL } from './page-ideas';
import './welcome.css';

/** The newest table, and the first recipes. */
async function ownIdeas(): Promise<Idea[]> {
  const [tables, recipes] = await Promise.all([allTables(), recipeCommands()]);
  return [
    ...tables.slice(-1).map(({ name }) => ({
      icon: Table2,
      label: t('Ask about {table}', { table: name }),
      text: `${t('In the table {table}:', { table: name })} `,
    })),
    ...recipes.slice(0, 2).map(({ name }) => ({ icon: Play, label: `/${name}`, text: `/${name} ` })),
  ];
}

/** Undefined until all is known, so that no button moves under the pointer. */
function useIdeas(): Idea[] | undefined {
  const { host } = useActions();
  const [current, setCurrent] = useState<{ tab?: Tab }>();
  const stored = useLive(() => Promise.all([siteRules(), ownIdeas()]));
  useEffect(() => host.watchTab((tab) => setCurrent({ tab })), [host]);
  return current && stored && ideasFor(kindOfPage(current.tab, stored[0]), stored[1]);
}

export function Welcome({ hasModel }: { hasModel: boolean }): VNode | null {
  const { host, compose } = useActions();
  const ideas = useIdeas();
  if (!ideas) return null;
  return (
    <div class="welcome">
      <img src="/icon/96.png" alt="" width={44} height={44} />
      <h2>{hasModel ? t('What can I do for you?') : t('Welcome to Sidehand')}</h2>
      <p class="muted">
        {hasModel
          ? t('Sidehand asks before it uses a site.')
          : t('It needs a model: one on this device, an OpenRouter account, or your own key or server.')}
      </p>
      {!hasModel && (
        <>
          <button type="button" class="primary" onClick={() => host.openOptions()}>
            {t('Set up a model')}
          </button>
          <small>{t('These work without one:')}</small>
        </>
      )}
      <div class="suggestions">
        {(hasModel ? ideas : WITHOUT_MODEL).map(({ icon: Icon, label, text }) => (
          <button key={label} type="button" onClick={() => compose(text)}>
            <Icon aria-hidden />
            {label}
          </button>
        ))}
      </div>
    </div>
  );
}
