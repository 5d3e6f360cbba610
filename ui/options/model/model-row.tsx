import { Cloud, Laptop, Trash2 } from 'lucide-preact';
import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { t } from '@/lib/words';
import { siteLabel } from '@/permissions/sites';
import { DEVICE, presetOf } from '@/providers/presets';
import type { SavedModel } from '@/schema/model';
import { modelName } from '@/schema/model-names';
import { IconButton } from '@/ui/icon-button';
import { ConfirmRow } from '@/ui/options/confirm-row';
import { Caption } from '@/ui/options/layout';
import { usePage } from '@/ui/options/use-page';

interface Props {
  model: SavedModel;
  selected: boolean;
  /** Removing it would delete a key, which providers do not show twice. */
  holdsKey: boolean;
  onSelect(): void;
  onRemove(): void;
}

export function ModelRow({ model, selected, holdsKey, onSelect, onRemove }: Props): VNode {
  const { settings, update } = usePage();
  const [confirming, setConfirming] = useState(false);
  const preset = presetOf(model.provider);
  const server = siteLabel(model.baseUrl);
  return (
    <>
      <div class="row item">
        <button type="button" class="opener" aria-current={selected} onClick={onSelect}>
          {preset.local ? <Laptop /> : <Cloud />}
          <Caption
            title={modelName(model)}
            detail={preset === DEVICE ? preset.name : preset.id === 'custom' ? server : `${preset.name} · ${server}`}
          />
        </button>
        {model.id === settings.modelId ? (
          <span class="badge">{t('Default for new chats')}</span>
        ) : (
          <button type="button" class="quiet" onClick={() => update({ modelId: model.id })}>
            {t('Make default')}
          </button>
        )}
        <IconButton
          icon={Trash2}
          label={t('Remove {name}', { name: modelName(model) })}
          tip={t('Remove')}
          onClick={holdsKey || preset === DEVICE ? () => setConfirming(true) : onRemove}
        />
      </div>
      {confirming && (
        <ConfirmRow
          warning={
            preset === DEVICE
              ? t('This also deletes its file.')
              : t('This also deletes your key for {server}.', { server })
          }
          action={t('Remove both')}
          onConfirm={onRemove}
          onKeep={() => setConfirming(false)}
        />
      )}
    </>
  );
}
