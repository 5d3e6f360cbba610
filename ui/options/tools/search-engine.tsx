import type { VNode } from 'preact';
import { t } from '@/lib/words';
import { hostPattern, siteLabel, siteOf, typedAddress } from '@/permissions/sites';
import { SEARCH_KEY_ORIGINS, searchServer } from '@/schema/defaults';
import type { SearchEngine } from '@/schema/settings';
import { serversWithKeys } from '@/storage/queries';
import { AccessNotice } from '@/ui/options/access';
import { SelectField, TextField } from '@/ui/options/fields';
import { OutsideLink, SaveRow } from '@/ui/options/layout';
import { STORED_KEY, typedKey } from '@/ui/options/typed-key';
import { InputProblem, submitting, useForm } from '@/ui/options/use-form';
import { usePage } from '@/ui/options/use-page';
import { useLive } from '@/ui/use-live';

const KEY_PAGES = { brave: 'https://brave.com/search/api/', tavily: 'https://app.tavily.com/' };

const takesKey = (engine: string): engine is keyof typeof KEY_PAGES => engine in KEY_PAGES;

/** People paste the address of a search that they made there, too. */
function typedInstance(text: string): string {
  const address = typedAddress(text);
  const site = siteOf(address);
  if (!site || /\s/.test(text)) throw new InputProblem(t('Type your instance’s address, such as searx.example.org.'));
  return site + new URL(address).pathname.replace(/(?:\/search)?\/*$/, '');
}

export function SearchEngineForm(): VNode {
  const { host, settings, write, update } = usePage();
  const { search: stored } = settings;
  const form = useForm({ engine: stored.engine, url: 'url' in stored ? stored.url : '', key: '' });
  const engine = form.texts.engine as SearchEngine['engine'];
  const keyed = useLive(serversWithKeys) ?? [];
  const hasKey = takesKey(engine) && keyed.includes(SEARCH_KEY_ORIGINS[engine]);
  const storedServer = searchServer(stored);

  function searchKey(text: string): string | undefined {
    if (!text && !hasKey) throw new InputProblem(t('Paste a key, or choose an engine that needs none.'));
    return typedKey(text);
  }

  async function save(): Promise<void> {
    const typed = form.read((field) => ({
      search: engine === 'searxng' ? { engine, url: field('url', typedInstance) } : { engine },
      key: takesKey(engine) ? field('key', searchKey) : undefined,
    }));
    if (!typed) return;
    const { search, key } = typed;
    const server = searchServer(search);
    if (server) host.requestAccess([hostPattern(server)]);
    if (key && takesKey(engine) && !(await write({ type: 'save-search-key', engine, key }))) return;
    if (await update({ search })) form.markSaved({ key: '', url: search.url ?? form.texts.url });
  }

  return (
    <form ref={form.ref} class="card padded" onSubmit={submitting(save)}>
      <SelectField
        label={t('Search engine')}
        value={engine}
        onChange={(chosen) => form.set({ engine: chosen, key: '' })}
        hint={engine === 'default' && t('Needs no key. Wikipedia answers when DuckDuckGo does not.')}
      >
        <option value="default">{t('DuckDuckGo, then Wikipedia')}</option>
        <option value="searxng">SearXNG</option>
        <option value="brave">Brave Search</option>
        <option value="tavily">Tavily</option>
      </SelectField>
      {engine === 'searxng' && (
        <TextField
          label={t('SearXNG URL')}
          placeholder="https://searx.example.org"
          hint={t('The instance must list json under search.formats in its settings.yml.')}
          {...form.field('url')}
        />
      )}
      {takesKey(engine) && (
        <TextField
          label={t('Search key')}
          secret
          placeholder={hasKey ? STORED_KEY : undefined}
          hint={
            <>
              {t('Sent only to {site}.', { site: siteLabel(SEARCH_KEY_ORIGINS[engine]) })}{' '}
              <OutsideLink href={KEY_PAGES[engine]}>{t('Get a key')}</OutsideLink>
            </>
          }
          {...form.field('key')}
        >
          {hasKey && (
            <button type="button" onClick={() => write({ type: 'save-search-key', engine, key: '' })}>
              {t('Forget key')}
            </button>
          )}
        </TextField>
      )}
      <SaveRow saved={form.saved} />
      {storedServer && <AccessNotice patterns={[hostPattern(storedServer)]} to={siteLabel(storedServer)} />}
    </form>
  );
}
