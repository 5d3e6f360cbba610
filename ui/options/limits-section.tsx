import type { VNode } from 'preact';
import { siteLabel } from '@/permissions/sites';
import { DEFAULT_SETTINGS } from '@/schema/defaults';
import type { Limits } from '@/schema/settings';
import { savedModels } from '@/storage/queries';
import { useLive } from '@/ui/use-live';
import { usePage } from './context';
import { SelectField, TextField } from './fields';
import { Group, SaveRow } from './layout';
import { showCount, showDollars, typedCount, typedDollars } from './typed-numbers';
import { InputProblem, submitting, useForm } from './use-form';

const textsOf = ({ steps, tokens, dollars }: Limits): Record<keyof Limits, string> => ({
  steps: showCount(steps),
  tokens: showCount(tokens),
  dollars: showDollars(dollars),
});

function typedBudget(text: string): number {
  const dollars = typedDollars(text);
  if (dollars === 0) throw new InputProblem('Type an amount above zero, or every run would pause at once.');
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
      <Group title="For each run" about="A run that reaches a limit pauses and offers Continue. Nothing is lost.">
        <form ref={form.ref} class="card padded" onSubmit={submitting(save)}>
          <TextField label="Steps" hint="A step is one request to the model." {...form.field('steps')} />
          <TextField label="Tokens" hint="Sent and received, over all steps." {...form.field('tokens')} />
          <TextField
            label="US dollars"
            hint="Counted only where the model’s price is known."
            {...form.field('dollars')}
          />
          <SaveRow saved={form.saved}>
            <button type="button" onClick={() => form.set(textsOf(DEFAULT_SETTINGS.limits))}>
              Use defaults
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
      title="Long chats"
      about="When a chat outgrows the model’s context, its older turns are summarised. The transcript stays whole."
    >
      <div class="card padded">
        <SelectField
          label="Summarise with"
          value={chosen?.id ?? ''}
          onChange={(id) => update({ summaryModelId: id || null })}
          hint={
            chosen ? (
              `Older turns of every long chat go to ${siteLabel(chosen.baseUrl)}.`
            ) : (
              <>
                A cheaper model can do this. <a href="#model">Add one</a>
              </>
            )
          }
        >
          <option value="">The chat’s own model</option>
          {models.map(({ id, model, baseUrl }) => (
            <option key={id} value={id}>
              {model} ({siteLabel(baseUrl)})
            </option>
          ))}
        </SelectField>
      </div>
    </Group>
  );
}
