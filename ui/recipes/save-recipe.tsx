import type { VNode } from 'preact';
import { useEffect, useId, useState } from 'preact/hooks';
import { t } from '@/lib/words';
import type { Draft } from '@/schema/recipes/recipes';
import { Modal } from '@/ui/panel/modal';
import { useActions } from '@/ui/use-actions';
import { RecipeForm } from './recipe-form';

interface Props {
  chatId: string;
  userEntryId: string;
  onSaved(name: string): void;
  onClose(): void;
}

export function SaveRecipe({ chatId, userEntryId, onSaved, onClose }: Props): VNode | null {
  const { host, report, compose } = useActions();
  const form = useId();
  const [draft, setDraft] = useState<Draft>();
  useEffect(() => {
    host.command({ type: 'draft-recipe', chatId, userEntryId }).then(setDraft, (error: unknown) => {
      report(error);
      onClose();
    });
  }, [chatId, userEntryId]);
  if (!draft) return null;

  function finish(name: string): void {
    onSaved(name);
    onClose();
    // Once the dialog is gone, since nothing behind it can take the focus.
    requestAnimationFrame(() => compose(`/${name} `));
  }
  return (
    <Modal
      title={t('Save as recipe')}
      onClose={onClose}
      action={
        <button type="submit" form={form} class="primary">
          {t('Save')}
        </button>
      }
    >
      <RecipeForm id={form} host={host} recipe={draft} onSaved={finish} />
    </Modal>
  );
}
