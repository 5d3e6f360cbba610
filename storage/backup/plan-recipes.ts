import { freeName } from '@/lib/free-name';
import type { Recipe } from '@/schema/recipes/recipes';
import { LONGEST_NAME } from '@/schema/recipes/text';
import { db } from '@/storage/database';
import { jsonWithout, readKeySpellings } from '@/storage/keys';
import type { Outline } from './outline';

/** Those that no recipe here is the same as. One whose name is taken gets a number. */
export async function planRecipes(outline: Outline): Promise<Recipe[]> {
  const recipes = outline.linesOf('recipes');
  const [locals, keys] = await Promise.all([db.recipes.toArray(), readKeySpellings()]);
  const contentOf = ({ prompt, pipeline }: Recipe): string => jsonWithout(keys, [prompt, pipeline]);
  const known = new Set(locals.map(contentOf));
  const taken = new Set([...locals, ...recipes].map(({ name }) => name));
  return recipes
    .filter((recipe) => !known.has(contentOf(recipe)))
    .map((recipe) => {
      if (!locals.some(({ name }) => name === recipe.name)) return recipe;
      const numbered = (number: number): string =>
        `${recipe.name.slice(0, LONGEST_NAME - `-${number}`.length).replace(/\p{Cs}/u, '')}-${number}`;
      const name = freeName(recipe.name, (each) => taken.has(each), numbered);
      taken.add(name);
      return { ...recipe, name };
    });
}
