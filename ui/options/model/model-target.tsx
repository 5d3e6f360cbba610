// Which set-up the form's texts are for, and with which stored key. Each choice that moves a key or a chat is the user's.
import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { t } from '@/lib/words';
import type { SavedModel } from '@/schema/model';
import { modelName } from '@/schema/model-names';
import { SelectField, SwitchRow } from '@/ui/options/fields';
import { baseUrlOf, type ModelTexts } from './model-texts';

interface Target {
  /** The set-up that Save changes. Without one, it adds a set-up. */
  edited?: SavedModel;
  /** The open set-up, while the form has another address for it. */
  movable?: SavedModel;
  moves: boolean;
  setMoves(moves: boolean): void;
  /** The set-ups at this address that could lend it their key. */
  lenders: SavedModel[];
  setLender(id: string): void;
  /** The set-up whose stored key stands in for an empty box. */
  keyOf?: string;
}

export function useTarget(texts: ModelTexts, stored: SavedModel | undefined, keyed: SavedModel[]): Target {
  const baseUrl = baseUrlOf(texts);
  // The switch speaks of the address that the set-up had, so it is off again once the set-up has moved.
  const [leaving, setLeaving] = useState<string>();
  const [lenderId, setLender] = useState<string>();

  const open = stored?.provider === texts.provider ? stored : undefined;
  const movable = open?.baseUrl === baseUrl ? undefined : open;
  const moves = movable !== undefined && movable.baseUrl === leaving;
  const edited = movable && !moves ? undefined : open;

  const own = keyed.find(({ id }) => id === edited?.id);
  const lenders = own ? [] : keyed.filter((model) => model.baseUrl === baseUrl);
  // Among several, only the user knows whose account is meant.
  const wanted = lenderId ?? (!edited && lenders.length === 1 ? lenders[0]?.id : undefined);
  const keyOf = (own ?? lenders.find(({ id }) => id === wanted))?.id;
  const setMoves = (on: boolean): void => setLeaving(on ? movable?.baseUrl : undefined);
  return { edited, movable, moves, setMoves, lenders, setLender, keyOf };
}

export function MoveSwitch({ target: { movable, moves, setMoves } }: { target: Target }): VNode | null {
  if (!movable) return null;
  const address = movable.baseUrl;
  return (
    <SwitchRow
      label={t('Move the set-up to this address')}
      detail={
        moves
          ? t('The key and the chats of “{name}” will go here instead of to {address}.', {
              name: modelName(movable),
              address,
            })
          : t('Otherwise a new one is added, and “{name}” stays at {address} with its key and its chats.', {
              name: modelName(movable),
              address,
            })
      }
      on={moves}
      onChange={setMoves}
    />
  );
}

export function KeyLender({ target: { lenders, setLender, keyOf = '' } }: { target: Target }): VNode | null {
  if (lenders.length === 0) return null;
  return (
    <SelectField label={t('Copy the key of')} value={keyOf} onChange={setLender}>
      <option value="">{t('No other set-up')}</option>
      {lenders.map((model) => (
        <option key={model.id} value={model.id}>
          {modelName(model)}
        </option>
      ))}
    </SelectField>
  );
}
