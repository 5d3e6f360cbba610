import { FolderOpen } from 'lucide-preact';
import type { VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { canRunModels, hasGraphics } from '@/device/abilities';
import { CATALOGUE } from '@/device/catalogue';
import { download } from '@/device/download';
import { alone, modelFiles } from '@/device/files';
import { keepOwnFile } from '@/device/own-file';
import { freeName } from '@/lib/free-name';
import { t } from '@/lib/words';
import { DEVICE_PROVIDER, DEVICE_URL } from '@/schema/device';
import type { SavedModel } from '@/schema/model';
import { shortId } from '@/schema/names';
import { savedModels } from '@/storage/queries';
import { FileButton } from '@/ui/options/file-button';
import { Caption, Notice } from '@/ui/options/layout';
import { usePage } from '@/ui/options/use-page';
import { useLive } from '@/ui/use-live';
import { FileRow } from './file-row';
import { transfer, useTransfers } from './transfers';
import './device.css';

const setUpOf = (models: SavedModel[], name: string): SavedModel | undefined =>
  models.find(({ provider, model }) => provider === DEVICE_PROVIDER && model === name);

/** `onReady` is called once a file is whole and has its set-up. */
export function DeviceFiles({ onReady }: { onReady(model: SavedModel): void }): VNode | null {
  const { write } = usePage();
  const [files, models, transfers] = [useLive(modelFiles), useLive(savedModels), useTransfers()];
  const [onGraphics, setOnGraphics] = useState<boolean>();
  useEffect(() => void hasGraphics().then(setOnGraphics), []);
  if (!canRunModels())
    return (
      <Notice tone="bad">{t('This browser is too old to run a model. Update it, or choose another set-up.')}</Notice>
    );
  if (!files || !models || onGraphics === undefined) return null;

  async function setUp(name: string): Promise<void> {
    const known = setUpOf(await savedModels(), name);
    const model = known ?? { id: shortId(), provider: DEVICE_PROVIDER, baseUrl: DEVICE_URL, model: name };
    if (known || (await write({ type: 'save-model', model }))) onReady(model);
  }
  const get = (name: string, fetchFile: (signal: AbortSignal) => Promise<void>): Promise<void> =>
    transfer(name, (signal) => fetchFile(signal).then(() => alone(name, signal, () => setUp(name))));
  function pick(file: File): void {
    const isTaken = (name: string): boolean => Boolean(rowOf(name).file ?? rowOf(name).onPause);
    const name = freeName(file.name.replace(/\.gguf$/i, '') || file.name, isTaken);
    void get(name, (signal) => keepOwnFile(file, name, signal));
  }
  const rowOf = (name: string) => ({
    file: files.find((each) => each.name === name),
    onPause: transfers.get(name)?.pause,
    onUse: setUpOf(models, name) ? undefined : () => setUp(name),
  });

  const offered = CATALOGUE.filter(({ name, needsGraphics }) => onGraphics || !needsGraphics || rowOf(name).file);
  const own = files.filter(({ name }) => !CATALOGUE.some((each) => each.name === name));
  return (
    <div class="device">
      <p>
        {t('It runs inside this browser, so your chats stay here.')}{' '}
        {onGraphics
          ? t('It will use your graphics card.')
          : t('It will use your processor: an answer may take a minute.')}
      </p>
      <ul>
        <li>
          {t(
            'It can answer a short question about a page, check the weather, calculate, search, and look things up in a table.',
          )}
        </li>
        <li>
          {t(
            'It cannot see pictures, work through forms or long jobs, or read a long text whole. It is best in English, and often wrong: check what matters.',
          )}
        </li>
      </ul>
      <div class="card">
        {offered.toReversed().map((each) => (
          <FileRow
            key={each.name}
            title={each.title}
            about={
              each.needsGraphics
                ? t('Better, and knows more languages. Needs 3 GB on the graphics card. From Hugging Face.')
                : t('Runs on any computer with 1 GB of memory to spare. From Hugging Face.')
            }
            bytes={each.bytes}
            isSuggested={each.needsGraphics === onGraphics}
            onDownload={() => get(each.name, (signal) => download(each, signal))}
            {...rowOf(each.name)}
          />
        ))}
        {own.map(({ name, bytes }) => (
          <FileRow key={name} title={name} bytes={bytes} {...rowOf(name)} />
        ))}
        <div class="row buttons">
          <Caption
            title={t('A file of your own')}
            detail={t('One GGUF file of up to 2 GB. It is copied into the browser.')}
          />
          <FileButton label={t('Choose a GGUF file')} endings={['.gguf']} onFile={pick}>
            <FolderOpen />
          </FileButton>
        </div>
      </div>
      <div role="alert">
        {[...transfers].map(
          ([name, { problem }]) =>
            problem && (
              <Notice key={name} tone="bad">
                {problem}
              </Notice>
            ),
        )}
      </div>
    </div>
  );
}
