// No other name or text here may hold "Provider", "Model" or "Save": scripts find the form's controls by those.

import { LogIn, Plus } from 'lucide-preact';
import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { deleteFile } from '@/device/files';
import { t } from '@/lib/words';
import { hostPattern } from '@/permissions/sites';
import { DEVICE, presetOf } from '@/providers/presets';
import type { SavedModel } from '@/schema/model';
import { modelKeyName, modelName } from '@/schema/model-names';
import { savedModels, serversWithKeys } from '@/storage/queries';
import { Group, Status } from '@/ui/options/layout';
import { useNote } from '@/ui/options/use-note';
import { usePage } from '@/ui/options/use-page';
import { useLive } from '@/ui/use-live';
import { FindLocal } from './find-local';
import { ModelForm, type Opening } from './model-form';
import { ModelRow } from './model-row';
import { WaysIn } from './ways-in';

const ON_DEVICE: Opening = { provider: DEVICE.id, baseUrl: DEVICE.baseUrl, takesFocus: true };

export function ModelSection(): VNode | null {
  const models = useLive(savedModels);
  const keyNames = useLive(serversWithKeys);
  if (!models || !keyNames) return null;
  const sorted = models.toSorted((a, b) => modelName(a).localeCompare(modelName(b)));
  return <Models models={sorted} keyed={sorted.filter((model) => keyNames.includes(modelKeyName(model)))} />;
}

function Models({ models, keyed }: { models: SavedModel[]; keyed: SavedModel[] }): VNode {
  const { host, settings, write } = usePage();
  const [note, attempt, setNote] = useNote();
  const firstOf = (some: SavedModel[]): Opening => some.find(({ id }) => id === settings.modelId) ?? some[0] ?? {};
  // Saving can add a set-up, and the form then goes on with that one. Only opening another makes a new form.
  const [{ opening, formKey }, setEditing] = useState(() => ({ opening: firstOf(models), formKey: 0 }));
  const setOpening = (next: Opening): void => setEditing((now) => ({ opening: next, formKey: now.formKey + 1 }));
  const stored = models.find(({ id }) => id === opening.id);
  const nextStep = t('To chat, click Sidehand’s toolbar button. It is under the puzzle piece until you pin it.');

  const signIn = (): Promise<void> =>
    attempt(t('Finish signing in, in the window that opens.'), async () => {
      await host.requestAccess([hostPattern(presetOf('openrouter').baseUrl)]);
      const model = await host.command({ type: 'sign-in-openrouter' });
      setOpening(model);
      const text = model.model.endsWith('/free')
        ? t(
            'Signed in. With no credit on your account, OpenRouter picks among its free offers, whose makers may keep what you send. You can choose another below.',
          )
        : t(
            'Signed in. OpenRouter picks what suits each request and charges your account. You can choose another below.',
          );
      return { tone: 'good', text };
    });

  function showReady(model: SavedModel): void {
    // The user may have gone on to another form while the file arrived.
    setEditing((now) => (now.formKey === formKey ? { opening: model, formKey: formKey + 1 } : now));
    setNote({ tone: 'good', text: t('{name} is ready.', { name: model.model }) });
  }

  async function remove({ id, provider, model: name }: SavedModel): Promise<void> {
    // The form changes at once: after the row has gone, it would move the page under the next click.
    const next = firstOf(models.filter((model) => model.id !== id));
    setEditing((now) => (now.opening.id === id ? { opening: next, formKey: now.formKey + 1 } : now));
    setNote(undefined);
    if (!(await write({ type: 'remove-model', id }))) return;
    const isShared = models.some((each) => each.id !== id && each.provider === provider && each.model === name);
    if (provider === DEVICE.id && !isShared) await deleteFile(name);
  }

  return (
    <>
      <Group
        title={models.length > 0 ? t('Your set-ups') : t('Choose how to begin')}
        about={models.length > 0 ? nextStep : undefined}
      >
        {models.length === 0 && (
          <WaysIn
            onDevice={() => setOpening(ON_DEVICE)}
            onSignIn={signIn}
            onOwn={() => setOpening({ takesFocus: true })}
          />
        )}
        <div class="card">
          {models.map((model) => (
            <ModelRow
              key={model.id}
              model={model}
              selected={model === stored}
              holdsKey={keyed.includes(model)}
              onSelect={() => setOpening(model)}
              onRemove={() => remove(model)}
            />
          ))}
          <FindLocal onUse={({ provider, baseUrl, models: [model] }) => setOpening({ provider, baseUrl, model })}>
            {models.length > 0 && (
              <>
                <button type="button" onClick={() => setOpening({ takesFocus: true })}>
                  <Plus />
                  {t('Add another')}
                </button>
                <button type="button" onClick={signIn}>
                  <LogIn />
                  {t('Sign in to OpenRouter')}
                </button>
              </>
            )}
          </FindLocal>
        </div>
        <Status note={note} />
      </Group>
      <ModelForm
        key={formKey}
        opening={opening}
        stored={stored}
        keyed={keyed}
        onReady={showReady}
        onStored={(model) => setEditing((now) => (now.formKey === formKey ? { opening: model, formKey } : now))}
      />
    </>
  );
}
