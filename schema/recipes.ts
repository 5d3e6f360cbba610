import { z } from 'zod';

export const Recipe = z.object({ name: z.string() });
export type Recipe = z.infer<typeof Recipe>;

/** A pipeline with its parameters filled in. The journal holds it, so editing the recipe cannot change a run. */
export const RecipeRun = z.object({ name: z.string() });
export type RecipeRun = z.infer<typeof RecipeRun>;

export const RECIPE_COMMANDS = [] as const satisfies z.ZodObject[];
export type RecipeAnswers = Record<never, never>;
