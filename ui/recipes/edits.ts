// What the user changes in a recipe's review, and the recipe that comes of it.

import type { Draft, Part, Pipeline, Recipe } from '@/schema/recipes/recipes';
import { escapeHoles, mapPrompt, openAt, parametersOf, tidyName } from '@/schema/recipes/text';

export interface ParameterEdit {
  /** Its name in the recipe that is being edited. */
  was: string;
  example: string;
  /** If not, the example is fixed in its place. */
  asked: boolean;
  name: string;
  /** Empty: a value must be given. */
  fallback: string;
}

export interface Edits {
  name: string;
  kind: 'prompt' | 'pipeline';
  prompt: string;
  parameters: ParameterEdit[];
  /** The values that the user has fixed, and the places among a draft's further steps of those that are always done. */
  fixed: (string | number)[];
  /** How many steps run before the agent takes over. Absent: it does only where a step is left to it. */
  handOverAfter?: number;
}

/** The prompt of a pipeline, made to stand alone. */
function withDefaults(recipe: Recipe): string {
  const defaults = new Map(parametersOf(recipe).map((each) => [each.name, each.default]));
  function hole({ name }: { name: string }): string {
    const fallback = defaults.get(name);
    defaults.delete(name);
    return fallback === undefined || /[{}\n]/.test(fallback) ? `{${name}}` : `{${name}=${fallback}}`;
  }
  return mapPrompt(recipe.prompt, hole, escapeHoles);
}

export function editsOf(recipe: Draft): Edits {
  const { name, prompt, pipeline, further = [] } = recipe;
  if (!pipeline) return { name, kind: 'prompt', prompt, parameters: [], fixed: [] };
  return {
    name,
    kind: pipeline.steps.length + further.length > 0 ? 'pipeline' : 'prompt',
    prompt: withDefaults(recipe),
    parameters: parametersOf(recipe).map(({ name, example = '', default: fallback = '' }) => ({
      was: name,
      example,
      asked: true,
      name,
      fallback,
    })),
    fixed: [],
    handOverAfter: pipeline.handsOver && !pipeline.open ? pipeline.steps.length : undefined,
  };
}

/** The steps that can run without the model, given what the user has fixed, and the first that cannot. */
export function settled({ pipeline, further, afterwards }: Draft, { fixed }: Edits): Pick<Pipeline, 'steps' | 'open'> {
  const { steps = [], open } = pipeline ?? {};
  if (!further) return { steps, open };
  const unsure = further.find(
    ({ values, decided }, place) => ![...values, ...(decided ? [place] : [])].every((each) => fixed.includes(each)),
  );
  const agreed = further.slice(0, unsure && further.indexOf(unsure));
  return { steps: [...steps, ...agreed.map(({ step }) => step)], open: unsure ? openAt(unsure) : afterwards };
}

export function edited(draft: Draft, edits: Edits): Recipe {
  const { prompt, pipeline } = draft;
  const name = tidyName(edits.name);
  if (!pipeline || edits.kind === 'prompt') return { name, prompt: edits.prompt.trim() };

  const { parameters, handOverAfter } = edits;
  const editOf = (was: string): ParameterEdit | undefined => parameters.find((each) => each.was === was);
  function partOf(part: Part): Part {
    if (typeof part === 'string') return part;
    const edit = editOf(part.parameter);
    return edit?.asked ? { ...part, parameter: tidyName(edit.name) } : part.was;
  }
  function holeOf({ name: was }: { name: string }): string {
    const edit = editOf(was);
    return edit?.asked ? `{${tidyName(edit.name)}}` : escapeHoles(edit?.example ?? '');
  }
  const possible = settled(draft, edits);
  const steps = possible.steps.slice(0, handOverAfter).map((step) => ({
    ...step,
    templates: step.templates.map(({ at, parts }) => ({ at, parts: parts.map(partOf) })),
  }));
  const reviewed: Pipeline = {
    parameters: parameters
      .filter(({ asked }) => asked)
      .map((each) => ({
        name: tidyName(each.name),
        example: each.example,
        default: each.fallback.trim() || undefined,
      })),
    steps,
    handsOver: handOverAfter !== undefined || possible.open !== undefined,
    open: steps.length === possible.steps.length ? possible.open : undefined,
  };
  return { name, prompt: mapPrompt(prompt, holeOf, escapeHoles), pipeline: reviewed };
}
