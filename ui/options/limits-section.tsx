import type { VNode } from 'preact';
import { t } from '@/lib/words';
import { siteLabel } from '@/permissions/sites';
import { DEFAULT_SETTINGS } from '@/schema/defaults';
import { modelName } from '@/schema/model-names';
import type { Limits } from '@/schema/settings';
import { savedModels } from '@/storage/queries';
import { useLive } from '@/ui/use-live';
import { SelectField, TextField } from './fields';
import { Group, SaveRow } from './layout';
import { showCount, showDollars, typedCount, typedDollars } from './typed-numbers';
import { InputProblem, submitting, useForm } from './use-form';
import { usePage } from './use-page';

const textsOf = ({ steps, tokens, dollars }: Limits): Record<keyof Limits, string> => ({
  steps: showCount(steps),
  tokens: showCount(tokens),
  dollars: showDollars(dollars),
});

function typedBudget(text: string): number {
  const dollars = typedDollars(text);
  if (dollars === 0) throw new InputProblem(t('Type an amount above zero, or every run would pause at once.'));
  return dollars;
}

export function LimitsSection(): VNode {
  const { settings, update } = usePage();
  const form = useForm(textsOf(settings.limits));

  async function save(): Promise<void> {
    const limits = form.read((field) => ({
      steps: field('steps', (text) => typedCount(text, 1, 10_000)),
      tokens: field('tokens', (text) => typedCount(text, 1000)),
      dollars: field('dollars', typedBudget),
    }));
    if (limits && (await update({ limits }))) form.markSaved(textsOf(limits));
  }

  return (
    <>
      <Group
        title={t('For each run')}
        about={t('A run that reaches a limit pauses and offers Continue. Nothing is lost.')}
      >
        <form ref={form.ref} class="card padded" onSubmit={submitting(save)}>
          <TextField label={t('Steps')} hint={t('A step is one request to the model.')} {...form.field('steps')} />
          <TextField label={t('Tokens')} hint={t('Sent and received, over all steps.')} {...form.field('tokens')} />
          <TextField
            label={t('US dollars')}
            hint={t('Counted only where the model’s price is known.')}
            {...form.field('dollars')}
          />
          <SaveRow saved={form.saved}>
            <button type="button" onClick={() => form.set(textsOf(DEFAULT_SETTINGS.limits))}>
              {t('Use defaults')}
            </button>
          </SaveRow>
        </form>
      </Group>
      <SummaryModel />
    </>
  );
}

function SummaryModel(): VNode | null {
  const { settings, update } = usePage();
  const models = useLive(savedModels);
  if (!models) return null;
  const chosen = models.find(({ id }) => id === settings.summaryModelId);
  return (
    <Group
      title={t('Long chats')}
      about={t('When a chat outgrows the model’s context, its older turns are summarised. The transcript stays whole.')}
    >
      <div class="card padded">
        <SelectField
          label={t('Summarise with')}
          value={chosen?.id ?? ''}
          onChange={(id) => update({ summaryModelId: id || null })}
          hint={
            chosen ? (
              t('Older turns of every long chat go to {server}.', { server: siteLabel(chosen.baseUrl) })
            ) : (
              <>
                {t('A cheaper model can do this.')} <a href="#model">{t('Add one')}</a>
              </>
            )
          }
        >
          <option value="">{t('The chat’s own model')}</option>
          {models.map((model) => (
            <option key={model.id} value={model.id}>
              {modelName(model)} ({siteLabel(model.baseUrl)})
            </option>
          ))}
        </SelectField>
      </div>
    </Group>
  );
}
