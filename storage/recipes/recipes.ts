import { t } from '@/lib/words';
import type { Recipe } from '@/schema/recipes/recipes';
import { problemWith } from '@/schema/recipes/text';
import { db } from '@/storage/database';
import { withoutKeys } from '@/storage/keys';

export const getRecipe = (name: string): Promise<Recipe | undefined> => db.recipes.get(name);

/** `replaces` is the name of the recipe that is edited. No other is ever overwritten. Throws words for the user. */
export async function saveRecipe(recipe: Recipe, replaces?: string): Promise<void> {
  const problem = problemWith(recipe);
  if (problem) throw new Error(problem);
  const { name } = recipe;
  const masked = await withoutKeys(recipe);
  await db.transaction('rw', db.recipes, async () => {
    if (name !== replaces && (await getRecipe(name)))
      throw new Error(t('You already have a recipe called /{name}. Choose another name.', { name }));
    if (replaces) await deleteRecipe(replaces);
    await db.recipes.put(masked);
  });
}

export const deleteRecipe = (name: string): Promise<void> => db.recipes.delete(name);
