import type { VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { errorText } from '@/lib/error-text';
import { t } from '@/lib/words';
import { areGranted } from '@/permissions/host-access';
import { hostPattern } from '@/permissions/sites';
import { TextField } from '@/ui/options/fields';
import { type Form, InputProblem } from '@/ui/options/use-form';
import { usePage } from '@/ui/options/use-page';
import { baseUrlOf, type ModelField, readServer, type Stored } from './model-texts';

const TYPE_IT = t('Type its name, or list what the server offers.');

interface Listing {
  baseUrl: string;
  names: string[];
  hint: string;
  /** The user pressed List, and is not typing in the box. */
  isWanted: boolean;
}

interface Props {
  form: Form<ModelField>;
  stored: Stored;
  /** False when the address changed after the key was typed or stored: only a button may send that key. */
  keyIsForServer: boolean;
}

/** The model's name, with the server's own list as suggestions. */
export function ModelName({ form, stored, keyIsForServer }: Props): VNode {
  const { host, granted } = usePage();
  const [latest, setLatest] = useState<Listing>();
  const listing = latest?.baseUrl === baseUrlOf(form.texts) ? latest : undefined;

  useEffect(() => {
    const [only, ...others] = listing?.isWanted ? listing.names : [];
    if (only && others.length === 0 && !form.texts.model.trim()) form.set({ model: only });
  }, [listing]);

  async function list(request: ReturnType<typeof readServer>, isWanted: boolean): Promise<void> {
    const asking = { baseUrl: request.server.baseUrl, names: [], isWanted, hint: t('Asking the server…') };
    setLatest(asking);
    const outcome = await host.command({ type: 'list-models', ...request }).then(
      (names) => ({
        names,
        hint:
          names.length > 0
            ? t('Choose from {count} on the server, or type a name.', { count: names.length })
            : t('The server lists none. Type its name.'),
      }),
      // A failure says nothing if nobody asked for the list.
      (error) => ({ hint: isWanted ? errorText(error) : TYPE_IT }),
    );
    setLatest((now) => (now === asking ? { ...asking, ...outcome } : now));
  }

  function listOnFocus(): void {
    if (listing?.names.length || !keyIsForServer) return;
    try {
      const request = readServer((name, parse) => parse(form.texts[name].trim()), stored);
      if (areGranted(granted, [hostPattern(request.server.baseUrl)])) list(request, false);
    } catch (error) {
      if (!(error instanceof InputProblem)) throw error;
    }
  }

  async function listOnClick(): Promise<void> {
    const request = form.read((field) => readServer(field, stored));
    if (!request) return;
    await host.requestAccess([hostPattern(request.server.baseUrl)]);
    await list(request, true);
  }

  return (
    <TextField
      label={t('Model')}
      suggestions={listing?.names ?? []}
      hint={<span aria-live="polite">{listing?.hint ?? TYPE_IT}</span>}
      onFocus={listOnFocus}
      {...form.field('model')}
    >
      <button type="button" onClick={listOnClick}>
        {t('List')}
      </button>
    </TextField>
  );
}
