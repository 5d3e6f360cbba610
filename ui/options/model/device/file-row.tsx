import { Download, Pause, Trash2 } from 'lucide-preact';
import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { deleteFile, type ModelFile } from '@/device/files';
import { LANGUAGE, t } from '@/lib/words';
import { IconButton } from '@/ui/icon-button';
import { ConfirmRow } from '@/ui/options/confirm-row';
import { Caption } from '@/ui/options/layout';

function sizeText(bytes: number): string {
  const [unit, size, maximumFractionDigits] = bytes < 1e9 ? ['megabyte', 1e6, 0] : ['gigabyte', 1e9, 1];
  return (bytes / size).toLocaleString(LANGUAGE, { style: 'unit', unit, maximumFractionDigits });
}

interface Props {
  title: string;
  about?: string;
  bytes: number;
  file: ModelFile | undefined;
  isSuggested?: boolean;
  /** Set while it arrives. */
  onPause?(): void;
  /** Set for a file of the catalogue. */
  onDownload?(): void;
  /** Set while it has no set-up. */
  onUse?(): void;
}

function stateOf({ file, bytes, about, onPause }: Props): string | undefined {
  if (file?.ready) return t('{size} on this device.', { size: sizeText(file.bytes) });
  if (!file) return onPause ? t('Starting…') : about;
  if (file.stored === file.bytes && onPause) return t('Checking the file…');
  const sizes = { stored: sizeText(file.stored), size: sizeText(bytes) };
  return onPause
    ? t('{stored} of {size}. Closing this tab pauses it.', sizes)
    : t('Paused at {stored} of {size}.', sizes);
}

export function FileRow(props: Props): VNode {
  const { title, bytes, file, isSuggested, onPause, onDownload, onUse } = props;
  const [confirming, setConfirming] = useState(false);
  // A copy that broke off has no hash, and a download would not build on it.
  const resumable = file?.sha256 ? file : undefined;
  const size = sizeText(resumable ? resumable.bytes - resumable.stored : bytes);

  async function remove(name: string): Promise<void> {
    onPause?.();
    await deleteFile(name);
    setConfirming(false);
  }

  return (
    <>
      <div class="row buttons">
        <Caption title={title} detail={stateOf(props)} />
        {onPause && (
          <button type="button" onClick={onPause}>
            <Pause />
            {t('Pause')}
          </button>
        )}
        {!onPause && !file?.ready && onDownload && (
          <button type="button" class={isSuggested ? 'primary' : undefined} onClick={onDownload}>
            <Download />
            {resumable ? t('Resume ({size} left)', { size }) : t('Download {size}', { size })}
          </button>
        )}
        {!onPause && file?.ready && onUse && (
          <button type="button" class="primary" onClick={onUse}>
            {t('Use')}
          </button>
        )}
        {file && (
          <IconButton
            icon={Trash2}
            label={t('Delete {name}', { name: title })}
            tip={t('Delete')}
            onClick={() => setConfirming(true)}
          />
        )}
        {file && !file.ready && <progress aria-label={title} value={file.stored} max={file.bytes} />}
      </div>
      {confirming && file && (
        <ConfirmRow
          warning={t('This frees {size}. Your chats stay.', { size: sizeText(file.stored) })}
          action={t('Delete the file')}
          onConfirm={() => remove(file.name)}
          onKeep={() => setConfirming(false)}
        />
      )}
    </>
  );
}
