import type { Recipe } from '@/schema/recipes/recipes';
import { argumentOf, summaryOf } from '@/schema/recipes/text';
import { db } from '@/storage/database';

/** By name. */
export const allRecipes = (): Promise<Recipe[]> => db.recipes.toArray();

/** As the list of commands shows them. */
export const recipeCommands = async (): Promise<{ name: string; argument: string; summary: string }[]> =>
  (await allRecipes()).map((recipe) => ({
    name: recipe.name,
    argument: argumentOf(recipe),
    summary: summaryOf(recipe),
  }));
