import { ChevronRight } from 'lucide-preact';
import type { VNode } from 'preact';
import { t } from '@/lib/words';
import { DEVICE_PROVIDER } from '@/schema/device';
import type { Effort, SavedModel } from '@/schema/model';
import { headerPrefix } from '@/schema/model-names';
import { serversWithKeys } from '@/storage/queries';
import { SelectField, TextAreaField, TextField } from '@/ui/options/fields';
import type { Form } from '@/ui/options/use-form';
import { usePage } from '@/ui/options/use-page';
import { useLive } from '@/ui/use-live';
import type { ModelField } from './model-texts';

const automatic = t('Automatic');
const EFFORTS: Record<Effort, string> = { low: t('Low'), medium: t('Medium'), high: t('High') };

interface Props {
  form: Form<ModelField>;
  edited: SavedModel | undefined;
}

function ExtraHeaders({ form, edited }: Props): VNode {
  const { write } = usePage();
  const prefix = edited && headerPrefix(edited);
  const names = (useLive(serversWithKeys) ?? []).flatMap((name) =>
    prefix && name.startsWith(prefix) ? name.slice(prefix.length) : [],
  );
  const stored = edited && names.length > 0 ? edited : undefined;
  return (
    <TextAreaField
      label={t('Extra headers')}
      secret
      placeholder={stored && t('Stored: {names}. Type to replace them.', { names: names.join(', ') })}
      hint={
        <>
          {t('One "Name: value" on each line. They are kept like the key.')}
          {stored && (
            <button type="button" onClick={() => write({ type: 'forget-headers', id: stored.id })}>
              {t('Forget headers')}
            </button>
          )}
        </>
      }
      {...form.field('headers')}
    />
  );
}

function ForServers({ form, edited }: Props): VNode {
  return (
    <>
      <SelectField label={t('Reasoning effort')} {...form.field('effort')}>
        <option value="">{automatic}</option>
        {Object.entries(EFFORTS).map(([effort, name]) => (
          <option key={effort} value={effort}>
            {name}
          </option>
        ))}
      </SelectField>
      <ExtraHeaders form={form} edited={edited} />
      <TextField label={t('Input price')} placeholder={automatic} {...form.field('input')} />
      <TextField label={t('Output price')} placeholder={automatic} {...form.field('output')} />
      <TextField
        label={t('Cached price')}
        placeholder={automatic}
        hint={t('Prices are in US dollars for a million tokens.')}
        {...form.field('cachedInput')}
      />
    </>
  );
}

export function Advanced({ form, edited, open }: Props & { open: boolean }): VNode {
  return (
    <details open={open}>
      <summary>
        <ChevronRight class="chevron" />
        {t('Advanced')}
      </summary>
      <TextField
        label={t('Context size')}
        placeholder={automatic}
        hint={t('In tokens.')}
        {...form.field('contextTokens')}
      />
      <TextField
        label={t('Output limit')}
        placeholder={automatic}
        hint={t('In tokens.')}
        {...form.field('outputTokens')}
      />
      <SelectField
        label={t('Lean mode')}
        hint={t(
          'A short prompt and few tools at a time. Automatic under 4 billion parameters, or up to 4,096 tokens of context.',
        )}
        {...form.field('lean')}
      >
        <option value="">{automatic}</option>
        <option value="on">{t('On')}</option>
        <option value="off">{t('Off')}</option>
      </SelectField>
      {form.texts.provider !== DEVICE_PROVIDER && <ForServers form={form} edited={edited} />}
    </details>
  );
}
