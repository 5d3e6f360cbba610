import { Radar } from 'lucide-preact';
import type { ComponentChildren, VNode } from 'preact';
import { useState } from 'preact/hooks';
import { t } from '@/lib/words';
import { siteLabel } from '@/permissions/sites';
import { presetOf } from '@/providers/presets';
import type { LocalServer } from '@/schema/model';
import { type Note, Status } from '@/ui/options/layout';
import { useNote } from '@/ui/options/use-note';
import { usePage } from '@/ui/options/use-page';

const namesOf = ({ provider, baseUrl }: LocalServer): Record<'program' | 'server', string> => ({
  program: presetOf(provider).name,
  server: siteLabel(baseUrl),
});

function noteOn(server: LocalServer | undefined): Note {
  if (!server) {
    const text = t(
      'Nothing answered. Start Ollama, LM Studio, llama.cpp or vLLM and look again, or type its address below.',
    );
    return { tone: 'plain', text };
  }
  return server.models.length > 0
    ? { tone: 'good', text: t('Found {program} at {server}, and filled it in below.', namesOf(server)) }
    : {
        tone: 'plain',
        text: t(
          'Found {program} at {server}, but it has nothing to run yet. Load something in it, then look again.',
          namesOf(server),
        ),
      };
}

/** A row of buttons: `children`, then the search, then one for each server if it found several. */
export function FindLocal({
  onUse,
  children,
}: {
  onUse(server: LocalServer): void;
  children: ComponentChildren;
}): VNode {
  const { host } = usePage();
  const [note, attempt, setNote] = useNote();
  const [found, setFound] = useState<LocalServer[]>([]);

  function use(server: LocalServer | undefined): Note {
    if (server) onUse(server);
    return noteOn(server);
  }

  const find = (): Promise<void> =>
    attempt(t('Looking on this computer…'), async () => {
      if (!(await host.requestAccess(['http://localhost/*'])))
        throw new Error(t('The browser did not give access to localhost. Look again, and allow it.'));
      const servers = await host.command({ type: 'find-local' });
      setFound(servers);
      return use(servers.find(({ models }) => models.length > 0) ?? servers[0]);
    });

  return (
    <div>
      <div class="row buttons">
        {children}
        <button type="button" onClick={find}>
          <Radar />
          {t('Find a local server')}
        </button>
        {found.length > 1 &&
          found.map((server) => (
            <button key={server.baseUrl} type="button" onClick={() => setNote(use(server))}>
              {t('Use {program} at {server}', namesOf(server))}
            </button>
          ))}
      </div>
      <Status note={note} />
    </div>
  );
}
