// No other name or text here may hold "Provider", "Model" or "Save": scripts find the form's controls by those.

import { Plus } from 'lucide-preact';
import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { t } from '@/lib/words';
import type { SavedModel } from '@/schema/model';
import { modelKeyName, modelName } from '@/schema/model-names';
import { savedModels, serversWithKeys } from '@/storage/queries';
import { Caption, Group } from '@/ui/options/layout';
import { usePage } from '@/ui/options/use-page';
import { useLive } from '@/ui/use-live';
import { FindLocal } from './find-local';
import { ModelForm, type Opening } from './model-form';
import { ModelRow } from './model-row';

export function ModelSection(): VNode | null {
  const models = useLive(savedModels);
  const keyNames = useLive(serversWithKeys);
  if (!models || !keyNames) return null;
  const sorted = models.toSorted((a, b) => modelName(a).localeCompare(modelName(b)));
  return <Models models={sorted} keyed={sorted.filter((model) => keyNames.includes(modelKeyName(model)))} />;
}

function Models({ models, keyed }: { models: SavedModel[]; keyed: SavedModel[] }): VNode {
  const { settings, write } = usePage();
  const firstOf = (some: SavedModel[]): Opening => some.find(({ id }) => id === settings.modelId) ?? some[0] ?? {};
  // Saving can add a set-up, and the form then goes on with that one. Only opening another makes a new form.
  const [{ opening, formKey }, setEditing] = useState(() => ({ opening: firstOf(models), formKey: 0 }));
  const setOpening = (next: Opening): void => setEditing((now) => ({ opening: next, formKey: now.formKey + 1 }));
  const stored = models.find(({ id }) => id === opening.id);
  const nextStep = t('To chat, click Sidehand’s toolbar button. It is under the puzzle piece until you pin it.');

  async function remove(id: string): Promise<void> {
    if (!(await write({ type: 'remove-model', id }))) return;
    const next = firstOf(models.filter((model) => model.id !== id));
    setEditing((now) => (now.opening.id === id ? { opening: next, formKey: now.formKey + 1 } : now));
  }

  return (
    <>
      <Group title={t('Your set-ups')} about={models.length > 0 ? nextStep : undefined}>
        <div class="card">
          {models.length === 0 && (
            <div class="row">
              <Caption
                title={t('Nothing is set up yet')}
                detail={t('Paste a key below, or use a server on this computer.')}
              />
            </div>
          )}
          {models.map((model) => (
            <ModelRow
              key={model.id}
              model={model}
              selected={model === stored}
              holdsKey={keyed.includes(model)}
              onSelect={() => setOpening(model)}
              onRemove={() => remove(model.id)}
            />
          ))}
          <FindLocal onUse={({ provider, baseUrl, models: [model] }) => setOpening({ provider, baseUrl, model })}>
            {models.length > 0 && (
              <button type="button" onClick={() => setOpening({ takesFocus: true })}>
                <Plus />
                {t('Add another')}
              </button>
            )}
          </FindLocal>
        </div>
      </Group>
      <ModelForm
        key={formKey}
        opening={opening}
        stored={stored}
        keyed={keyed}
        onStored={(model) => setEditing((now) => (now.formKey === formKey ? { opening: model, formKey } : now))}
      />
    </>
  );
}
