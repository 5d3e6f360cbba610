import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { errorText } from '@/lib/error-text';
import { t } from '@/lib/words';
import { areGranted } from '@/permissions/host-access';
import { hostPattern } from '@/permissions/sites';
import { TextField } from '@/ui/options/fields';
import { type Form, InputProblem } from '@/ui/options/use-form';
import { usePage } from '@/ui/options/use-page';
import { baseUrlOf, type ModelField, readServer } from './model-texts';

const TYPE_IT = t('Type its name, or list what the server offers.');

interface Listing {
  baseUrl: string;
  names: string[];
  hint: string;
}

interface Props {
  form: Form<ModelField>;
  keyOf: string | undefined;
  /** False when the address changed after the key was typed or stored: only a button may send that key. */
  keyIsForServer: boolean;
}

/** The model's name, with the server's own list as suggestions. */
export function ModelName({ form, keyOf, keyIsForServer }: Props): VNode {
  const { host, granted } = usePage();
  const [latest, setLatest] = useState<Listing>();
  const listing = latest?.baseUrl === baseUrlOf(form.texts) ? latest : undefined;

  async function list(request: ReturnType<typeof readServer>, explain: (error: unknown) => string): Promise<void> {
    const asking = { baseUrl: request.server.baseUrl, names: [], hint: t('Asking the server…') };
    setLatest(asking);
    const outcome = await host.command({ type: 'list-models', ...request }).then(
      (names) => ({
        names,
        hint:
          names.length > 0
            ? t('Choose from {count} on the server, or type a name.', { count: names.length })
            : t('The server lists none. Type its name.'),
      }),
      (error) => ({ hint: explain(error) }),
    );
    setLatest((now) => (now === asking ? { ...asking, ...outcome } : now));
  }

  function listOnFocus(): void {
    if (listing?.names.length || !keyIsForServer) return;
    try {
      const request = readServer((name, parse) => parse(form.texts[name].trim()), keyOf);
      // Nobody asked for this list, so a failure says nothing.
      if (areGranted(granted, [hostPattern(request.server.baseUrl)])) list(request, () => TYPE_IT);
    } catch (error) {
      if (!(error instanceof InputProblem)) throw error;
    }
  }

  async function listOnClick(): Promise<void> {
    const request = form.read((field) => readServer(field, keyOf));
    if (!request) return;
    await host.requestAccess([hostPattern(request.server.baseUrl)]);
    await list(request, errorText);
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
