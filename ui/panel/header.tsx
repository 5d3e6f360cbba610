import { ArrowLeft, ChevronDown, History, Maximize2, Settings, SquarePen } from 'lucide-preact';
import type { VNode } from 'preact';
import { t } from '@/lib/words';
import { siteLabel } from '@/permissions/sites';
import type { SavedModel } from '@/schema/model';
import { modelName } from '@/schema/model-names';
import { IconButton } from '@/ui/icon-button';
import { useActions } from '@/ui/use-actions';

interface PickerProps {
  models: SavedModel[];
  model?: SavedModel;
  onPick(id: string): void;
}

function ModelPicker({ models, model, onPick }: PickerProps): VNode {
  const nameOf = (each: SavedModel): string =>
    models.some((other) => other.model === each.model && other.baseUrl !== each.baseUrl)
      ? `${modelName(each)} (${siteLabel(each.baseUrl)})`
      : modelName(each);
  // The select lies unseen over the name, because on its own it would be as wide as its longest option.
  return (
    <div class="model-picker overlaid">
      <span aria-hidden class="clipped">
        {model ? nameOf(model) : t('Choose a model')}
      </span>
      <ChevronDown aria-hidden />
      <select aria-label={t('Model')} value={model?.id ?? ''} onChange={(event) => onPick(event.currentTarget.value)}>
        {!model && (
          <option value="" disabled>
            {t('Choose a model')}
          </option>
        )}
        {models.map((each) => (
          <option key={each.id} value={each.id}>
            {nameOf(each)}
          </option>
        ))}
      </select>
    </div>
  );
}

interface Props extends PickerProps {
  browsing: boolean;
  onBrowse(browsing: boolean): void;
  onNew(): void;
  /** Absent for a chat that has not begun, and in a tab. */
  onEnlarge?(): void;
}

export function Header({ browsing, onBrowse, onNew, onEnlarge, ...picker }: Props): VNode {
  const { host } = useActions();
  return (
    <header>
      <IconButton
        icon={browsing ? ArrowLeft : History}
        label={browsing ? t('Back') : t('Past chats')}
        onClick={() => onBrowse(!browsing)}
      />
      <div class="header-title">
        <h1 class={browsing ? undefined : 'visually-hidden'}>{browsing ? t('Past chats') : 'Sidehand'}</h1>
        {!browsing && picker.models.length > 0 && <ModelPicker {...picker} />}
      </div>
      {onEnlarge && <IconButton icon={Maximize2} label={t('Open the chat in a tab')} onClick={onEnlarge} />}
      <IconButton icon={SquarePen} label={t('New chat')} onClick={onNew} />
      <IconButton icon={Settings} label={t('Settings')} onClick={() => host.openOptions()} />
    </header>
  );
}
