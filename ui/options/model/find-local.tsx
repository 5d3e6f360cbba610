import { Radar } from 'lucide-preact';
import type { ComponentChildren, VNode } from 'preact';
import { useState } from 'preact/hooks';
import { errorText } from '@/lib/error-text';
import { t } from '@/lib/words';
import { siteLabel } from '@/permissions/sites';
import { presetOf } from '@/providers/presets';
import type { LocalServer } from '@/schema/model';
import { type Note, Status } from '@/ui/options/layout';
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
  const [note, setNote] = useState<Note>();
  const [found, setFound] = useState<LocalServer[]>([]);

  function use(server: LocalServer | undefined): void {
    setNote(noteOn(server));
    if (server) onUse(server);
  }

  async function find(): Promise<void> {
    const access = host.requestAccess(['http://localhost/*']);
    setNote({ tone: 'busy', text: t('Looking on this computer…') });
    if (!(await access)) {
      setNote({ tone: 'bad', text: t('The browser did not give access to localhost. Look again, and allow it.') });
      return;
    }
    try {
      const servers = await host.command({ type: 'find-local' });
      setFound(servers);
      use(servers.find(({ models }) => models.length > 0) ?? servers[0]);
    } catch (error) {
      setNote({ tone: 'bad', text: errorText(error) });
    }
  }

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
            <button key={server.baseUrl} type="button" onClick={() => use(server)}>
              {t('Use {program} at {server}', namesOf(server))}
            </button>
          ))}
      </div>
      <Status note={note} />
    </div>
  );
}
