import { draftRecipe } from '@/recipes/draft';
import { fillRecipe } from '@/recipes/fill';
import type { Wishes } from '@/schema/journal/entries';
import type { RECIPE_COMMANDS } from '@/schema/recipes/recipes';
import { tidyName } from '@/schema/recipes/text';
import { entriesAfter } from '@/storage/queries';
import { deleteRecipe, getRecipe, saveRecipe } from '@/storage/recipes/recipes';
import { TOOLS } from '@/tools';
import type { HandlersOf } from './handler';

/** What a message stands for, if it names a recipe. Throws words for the user if its parameters are wrong. */
export async function expandRecipe(text: string): Promise<Pick<Wishes, 'prompt' | 'recipe'>> {
  const [, name, rest = ''] = /^\s*[/／](\S+)(.*)/s.exec(text) ?? [];
  const recipe = name && (await getRecipe(tidyName(name)));
  return recipe ? fillRecipe(recipe, rest.trim()) : {};
}

export const RECIPE_HANDLERS: HandlersOf<typeof RECIPE_COMMANDS> = {
  'draft-recipe': async ({ chatId, userEntryId }) => draftRecipe(await entriesAfter(chatId, 0), userEntryId, TOOLS),
  'save-recipe': ({ recipe, replaces }) => saveRecipe(recipe, replaces),
  'delete-recipe': ({ name }) => deleteRecipe(name),
};
