import { Pencil, Plus, Trash2 } from 'lucide-preact';
import type { VNode } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { plural, t } from '@/lib/words';
import type { Recipe } from '@/schema/recipes/recipes';
import { argumentOf, summaryOf } from '@/schema/recipes/text';
import { allRecipes } from '@/storage/recipes/queries';
import { IconButton } from '@/ui/icon-button';
import { Caption, Group } from '@/ui/options/layout';
import { usePage } from '@/ui/options/use-page';
import { RecipeForm } from '@/ui/recipes/recipe-form';
import { useLive } from '@/ui/use-live';

const NEW: Recipe = { name: '', prompt: '' };

function kindOf({ pipeline }: Recipe): string {
  if (!pipeline) return t('A prompt');
  return pipeline.handsOver
    ? plural(pipeline.steps.length, '{count} step, then the agent', '{count} steps, then the agent')
    : plural(pipeline.steps.length, '{count} step, without the model', '{count} steps, without the model');
}

function Editor({ recipe, onDone }: { recipe: Recipe; onDone(): void }): VNode {
  return (
    <div class="padded">
      <RecipeForm host={usePage().host} recipe={recipe} onSaved={onDone}>
        <div class="recipe-buttons">
          <button type="submit" class="primary">
            {t('Save')}
          </button>
          <button type="button" onClick={onDone}>
            {t('Cancel')}
          </button>
        </div>
      </RecipeForm>
    </div>
  );
}

function Deleting({ name, onDone }: { name: string; onDone(): void }): VNode {
  const { write } = usePage();
  const cancel = useRef<HTMLButtonElement>(null);
  useLayoutEffect(() => cancel.current?.focus(), []);
  return (
    <div class="row">
      <Caption title={t('Delete /{name} for good?', { name })} />
      <button type="button" class="danger" onClick={() => write({ type: 'delete-recipe', name }).then(onDone)}>
        {t('Delete')}
      </button>
      <button ref={cancel} type="button" onClick={onDone}>
        {t('Cancel')}
      </button>
    </div>
  );
}

function RecipeRow({ recipe, onDone }: { recipe: Recipe; onDone(): void }): VNode {
  const [doing, setDoing] = useState<'edit' | 'delete'>();
  const { name } = recipe;
  function finish(): void {
    setDoing(undefined);
    onDone();
  }
  if (doing === 'edit') return <Editor recipe={recipe} onDone={finish} />;
  if (doing === 'delete') return <Deleting name={name} onDone={finish} />;
  return (
    <div class="row item">
      <Caption
        title={<bdi>{`/${name} ${argumentOf(recipe)}`}</bdi>}
        detail={
          <>
            {kindOf(recipe)} · <bdi>{summaryOf(recipe)}</bdi>
          </>
        }
      />
      <IconButton icon={Pencil} label={t('Edit /{name}', { name })} onClick={() => setDoing('edit')} />
      <IconButton icon={Trash2} label={t('Delete /{name}', { name })} onClick={() => setDoing('delete')} />
    </div>
  );
}

export function RecipesSection(): VNode | null {
  const recipes = useLive(allRecipes);
  const [writing, setWriting] = useState(false);
  const add = useRef<HTMLButtonElement>(null);
  if (!recipes) return null;

  // The control that had the focus is about to go.
  const refocus = (): void => add.current?.focus();
  function finishWriting(): void {
    setWriting(false);
    refocus();
  }
  return (
    <Group title={t('Your commands')} about={t('Type “/” and a recipe’s name in the panel to run it.')}>
      <div class="card">
        <div class="row">
          <Caption
            title={recipes.length > 0 ? t('Add a recipe') : t('No recipes yet')}
            detail={t('Write a prompt here, or choose “Save as recipe” under an answer to keep its steps.')}
          />
          <button ref={add} type="button" aria-expanded={writing} onClick={() => setWriting(true)}>
            <Plus aria-hidden />
            {t('Write a prompt')}
          </button>
        </div>
        {writing && <Editor recipe={NEW} onDone={finishWriting} />}
        {recipes.map((recipe) => (
          <RecipeRow key={recipe.name} recipe={recipe} onDone={refocus} />
        ))}
      </div>
    </Group>
  );
}
