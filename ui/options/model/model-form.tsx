import type { VNode } from 'preact';
import { useEffect, useMemo, useRef, useState } from 'preact/hooks';
import { errorText } from '@/lib/error-text';
import { t } from '@/lib/words';
import { hostPattern, siteLabel } from '@/permissions/sites';
import { DEVICE, PRESETS, type Preset, presetOf } from '@/providers/presets';
import type { SavedModel } from '@/schema/model';
import { shortId } from '@/schema/names';
import { lazy } from '@/ui/lazy';
import { AccessNotice } from '@/ui/options/access';
import { SelectField, TextField } from '@/ui/options/fields';
import { Group, type Note, OutsideLink, SaveRow, Status } from '@/ui/options/layout';
import { STORED_KEY } from '@/ui/options/typed-key';
import { submitting, useForm } from '@/ui/options/use-form';
import { usePage } from '@/ui/options/use-page';
import { Advanced } from './advanced';
import { ModelName } from './model-name';
import { KeyLender, MoveSwitch, useTarget } from './model-target';
import { baseUrlOf, readModel, textsOf } from './model-texts';

/** What the form opens with: a saved model, a server that was found, or nothing. */
export type Opening = Partial<SavedModel> & { takesFocus?: boolean };

const DeviceFiles = lazy(async () => (await import('./device/device-files')).DeviceFiles);

const TONES = { works: 'good', no_tools: 'plain', failed: 'bad' } as const;

const presetOptions = (wanted: (preset: Preset) => boolean): VNode[] =>
  [DEVICE, ...PRESETS].filter(wanted).map(({ id, name }) => (
    <option key={id} value={id}>
      {name}
    </option>
  ));

interface Props {
  opening: Opening;
  stored: SavedModel | undefined;
  /** The set-ups that have a key. */
  keyed: SavedModel[];
  onStored(model: SavedModel): void;
  /** A model on this device can now be used. */
  onReady(model: SavedModel): void;
}

export function ModelForm({ opening, stored, keyed, onStored, onReady }: Props): VNode {
  const { host, write } = usePage();
  const form = useForm(textsOf(opening));
  const { texts } = form;
  const preset = presetOf(texts.provider);
  const isDevice = preset === DEVICE;
  const baseUrl = baseUrlOf(texts);
  const target = useTarget(texts, stored, keyed);
  const { edited, keyOf } = target;
  // The same until it is stored, so that a double click on Save adds one set-up.
  const newId = useMemo(shortId, [stored?.id]);
  const id = edited?.id ?? newId;
  const hasOwnKey = keyOf === id;
  const secretsOf = { keyOf, headersOf: edited?.id };
  const keyTypedFor = useRef<string | undefined>(undefined);
  // A verdict speaks only of the texts that were tested.
  const [verdict, setVerdict] = useState<Note & { of: number }>();

  useEffect(() => {
    if (opening.takesFocus) form.ref.current?.querySelector('select')?.focus();
  }, [opening]);

  function chooseProvider(provider: string): void {
    if (provider === texts.provider) return;
    const fresh = textsOf(provider === stored?.provider ? stored : { provider, baseUrl: presetOf(provider).baseUrl });
    // A key typed before any provider was chosen is meant for this one. Any other is not.
    form.set(texts.provider ? fresh : { ...texts, provider, baseUrl: fresh.baseUrl });
  }

  async function save(): Promise<void> {
    const typed = form.read((field) => readModel(field, secretsOf, id));
    if (!typed) return;
    if (!isDevice) host.requestAccess([hostPattern(typed.model.baseUrl)]);
    if (!(await write({ type: 'save-model', ...typed, move: target.moves }))) return;
    form.markSaved(textsOf(typed.model));
    onStored(typed.model);
  }

  async function test(): Promise<void> {
    const typed = form.read((field) => readModel(field, secretsOf, id));
    if (!typed) return;
    const access = host.requestAccess([hostPattern(typed.model.baseUrl)]);
    const waiting = {
      of: form.edits,
      tone: 'busy',
      text: t('Trying a tool call on {server}…', { server: siteLabel(typed.model.baseUrl) }),
    } as const;
    setVerdict(waiting);
    await access;
    const note = await host.command({ type: 'test-model', ...typed }).then(
      (result): Note => ({ tone: TONES[result.verdict], text: result.message }),
      (error): Note => ({ tone: 'bad', text: errorText(error) }),
    );
    setVerdict((now) => (now === waiting ? { ...note, of: form.edits } : now));
  }

  const advanced = (
    <Advanced
      form={form}
      edited={edited}
      open={
        (opening.contextTokens ?? opening.outputTokens ?? opening.effort ?? opening.price ?? opening.lean) !== undefined
      }
    />
  );
  const device = (
    <>
      <DeviceFiles onReady={onReady} />
      {edited && advanced}
      {edited && <SaveRow saved={form.saved} />}
    </>
  );
  const server = (
    <>
      <TextField
        label={t('Base URL')}
        placeholder={preset.example ?? preset.baseUrl}
        hint={
          baseUrl ? t('Requests go to {address}', { address: baseUrl }) : t('Paste the server’s address in any form.')
        }
        {...form.field('baseUrl')}
        onChange={(text) => form.set({ baseUrl: text, provider: preset.id })}
      />
      <MoveSwitch target={target} />
      <TextField
        label={t('API key')}
        secret
        placeholder={
          keyOf ? STORED_KEY : texts.provider && !preset.needsKey ? t('Only if the server asks for one') : ''
        }
        hint={
          <>
            {baseUrl
              ? t('Kept in this browser and sent only to {server}.', { server: siteLabel(baseUrl) })
              : t('Kept in this browser and sent only to that server.')}{' '}
            {preset.keyUrl && <OutsideLink href={preset.keyUrl}>{t('Get a key')}</OutsideLink>}
          </>
        }
        {...form.field('key')}
        onChange={(key) => {
          keyTypedFor.current = baseUrl;
          form.set({ key });
        }}
      >
        {hasOwnKey && !target.moves && !preset.needsKey && (
          <button type="button" onClick={() => write({ type: 'forget-key', id })}>
            {t('Forget key')}
          </button>
        )}
      </TextField>
      {!texts.key && <KeyLender target={target} />}
      <ModelName
        form={form}
        stored={secretsOf}
        keyIsForServer={!texts.headers && !target.moves && (!texts.key || keyTypedFor.current === baseUrl)}
      />
      {advanced}
      <SaveRow saved={form.saved}>
        <button type="button" onClick={test}>
          {t('Test')}
        </button>
      </SaveRow>
      <Status note={verdict?.of === form.edits ? verdict : undefined} />
      {edited && <AccessNotice patterns={[hostPattern(edited.baseUrl)]} to={siteLabel(edited.baseUrl)} />}
    </>
  );

  return (
    <Group title={edited ? t('Edit this set-up') : t('New set-up')}>
      <form ref={form.ref} class="card padded" onSubmit={submitting(save)}>
        <SelectField label={t('Provider')} {...form.field('provider')} onChange={chooseProvider}>
          <option value="" disabled hidden>
            {t('Choose…')}
          </option>
          <optgroup label={t('With your key')}>{presetOptions(({ local, id }) => !local && id !== 'custom')}</optgroup>
          <optgroup label={t('On your computer')}>{presetOptions(({ local }) => local)}</optgroup>
          <optgroup label={t('Any Chat Completions server')}>{presetOptions(({ id }) => id === 'custom')}</optgroup>
        </SelectField>
        {isDevice ? device : server}
      </form>
    </Group>
  );
}
