import type { Wishes } from '@/schema/entries';
import type { RECIPE_COMMANDS } from '@/schema/recipes';
import type { Handlers } from './handler';

/** What a message stands for, if it names a recipe. Throws words for the user if its parameters are wrong. */
export const expandRecipe = async (_text: string): Promise<Pick<Wishes, 'prompt' | 'recipe'>> => ({});

export const RECIPE_HANDLERS: Handlers<(typeof RECIPE_COMMANDS)[number]['shape']['type']['value']> = {};
