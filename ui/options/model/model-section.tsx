// No other name or text here may hold "Provider", "Model" or "Save": scripts find the form's controls by those.

import { Plus } from 'lucide-preact';
import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { SavedModel } from '@/schema/model';
import { shortId } from '@/schema/names';
import { t } from '@/schema/words';
import { savedModels, serversWithKeys } from '@/storage/queries';
import { usePage } from '@/ui/options/context';
import { Caption, Group } from '@/ui/options/layout';
import { useLive } from '@/ui/use-live';
import { FindLocal } from './find-local';
import { ModelForm, type Opening } from './model-form';
import { ModelRow } from './model-row';

const blank = (): Opening => ({ id: shortId() });

export function ModelSection(): VNode | null {
  const models = useLive(savedModels);
  const keyed = useLive(serversWithKeys);
  if (!models || !keyed) return null;
  return <Models models={models.toSorted((a, b) => a.model.localeCompare(b.model))} keyed={keyed} />;
}

function Models({ models, keyed }: { models: SavedModel[]; keyed: string[] }): VNode {
  const { settings, write } = usePage();
  const firstOf = (some: SavedModel[]): Opening => some.find(({ id }) => id === settings.modelId) ?? some[0] ?? blank();
  const [opening, setOpening] = useState(() => firstOf(models));
  const stored = models.find(({ id }) => id === opening.id);
  const nextStep = t('To chat, click Sidehand’s toolbar button. It is under the puzzle piece until you pin it.');

  async function remove(id: string): Promise<void> {
    if (!(await write({ type: 'remove-model', id }))) return;
    setOpening((now) => (now.id === id ? firstOf(models.filter((model) => model.id !== id)) : now));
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
              holdsKey={
                keyed.includes(model.baseUrl) &&
                !models.some((other) => other !== model && other.baseUrl === model.baseUrl)
              }
              onSelect={() => setOpening(model)}
              onRemove={() => remove(model.id)}
            />
          ))}
          <FindLocal
            onUse={({ provider, baseUrl, models: [model] }) => setOpening({ ...blank(), provider, baseUrl, model })}
          >
            {models.length > 0 && (
              <button type="button" onClick={() => setOpening({ ...blank(), takesFocus: true })}>
                <Plus />
                {t('Add another')}
              </button>
            )}
          </FindLocal>
        </div>
      </Group>
      <Group title={stored ? t('Edit this set-up') : t('New set-up')}>
        <ModelForm key={opening.id} opening={opening} stored={stored} keyed={keyed} />
      </Group>
    </>
  );
}
