import { z } from 'zod';
import { Action } from '@/schema/acting/acting';
import { Line } from '@/schema/journal/envelope';
import { ACT_TOOL } from '@/schema/names';
import { MOST_STEPS } from '@/schema/sizes';

const Parameter = z.object({
  name: z.string(),
  /** What the user typed in the run that was saved. */
  example: z.string().optional(),
  /** Without one, a value must be given. */
  default: z.string().optional(),
});
export type Parameter = z.infer<typeof Parameter>;

/** Where a parameter's value goes. */
const Hole = z.object({
  parameter: z.string(),
  /** What stood here in the run that was saved. */
  was: z.string(),
  /** `sql` and `like` lie inside a string's quotes. `address` is one segment or query value. */
  as: z.enum(['text', 'number', 'sql', 'like', 'address']),
  /** How the model changed what was typed. */
  casing: z.enum(['lower', 'upper', 'capital']).optional(),
  /** For a date, the form in which it is written, such as `YYYY-MM-DD`. */
  date: z.string().optional(),
});
export type Hole = z.infer<typeof Hole>;
export type Part = string | Hole;

/** An action of `act_on_page`, with a role and a name in the place of its ref. */
const NamedAction = Action.omit({ ref: true }).extend({
  role: z.string().optional(),
  /** What the click made of a checkbox or switch. */
  leaves: z.string().optional(),
});
export type NamedAction = z.infer<typeof NamedAction>;
const NamedActions = z.object({ actions: z.array(NamedAction).min(1) });

export const FixedCall = z.object({
  tool: z.string(),
  arguments: z.record(z.string(), z.unknown()),
  /** The site that the tab must show, and that of the frame which holds the controls if it is another. */
  site: z.url().optional(),
  frame: z.url().optional(),
  /** Its `tab` is the run's own. */
  inOwnTab: z.boolean().optional(),
});
export type FixedCall = z.infer<typeof FixedCall>;

const RecipeStep = FixedCall.extend({
  line: Line,
  /** The arguments that hold parameters, each at the JSON of its path. */
  templates: z.array(z.object({ at: z.string(), parts: z.array(z.union([z.string(), Hole])) })),
}).refine((step) => step.tool !== ACT_TOOL || (step.site && NamedActions.safeParse(step.arguments).success));
export type RecipeStep = z.infer<typeof RecipeStep>;

/** Why a step is left to the agent. Only recipes of version 2 have `result` and `date`. */
const Doubt = z.enum(['result', 'judgement', 'date', 'control', 'decided', 'elsewhere', 'partly', 'length']);
export type Doubt = z.infer<typeof Doubt>;

const Pipeline = z.object({
  parameters: z.array(Parameter),
  steps: z.array(RecipeStep).max(MOST_STEPS),
  /** Whether the agent takes over after the steps. */
  handsOver: z.boolean(),
  /** The first step that was left to the agent. */
  open: z.object({ line: Line, doubt: Doubt }).optional(),
});
export type Pipeline = z.infer<typeof Pipeline>;

/** `problemWith` says whether it can be saved. */
export const Recipe = z.object({
  name: z.string(),
  /** With `{name}` for each parameter. Of a pipeline, it tells the agent the task if it takes over. */
  prompt: z.string(),
  pipeline: Pipeline.optional(),
});
export type Recipe = z.infer<typeof Recipe>;

/** A pipeline with its parameters filled in. The journal holds it, so editing the recipe cannot change a run. */
export const RecipeRun = z.object({ name: z.string(), steps: z.array(FixedCall), handsOver: z.boolean() });
export type RecipeRun = z.infer<typeof RecipeRun>;

/** A step that joins the recipe only once the user has agreed to all of this, and to the steps before it. */
export interface Further {
  step: RecipeStep;
  /** What it holds that the user did not type. */
  values: string[];
  /** It changes something after a result was seen, so whether to do it at all may have depended on that. */
  decided: boolean;
}

/** A recipe under review. `afterwards` is the step after `further`, which no answer can fix. */
export type Draft = Recipe & { further?: Further[]; afterwards?: Pipeline['open'] };

export const RECIPE_COMMANDS = [
  z.object({ type: z.literal('draft-recipe'), chatId: z.string(), userEntryId: z.string() }),
  /** `replaces` is the name that it had, if it is edited. */
  z.object({ type: z.literal('save-recipe'), recipe: Recipe, replaces: z.string().optional() }),
  z.object({ type: z.literal('delete-recipe'), name: z.string() }),
] as const satisfies z.ZodObject[];

export interface RecipeAnswers {
  /** Without a name. Its pipeline may have no steps. */
  'draft-recipe': Draft;
}
