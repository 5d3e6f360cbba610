// A stand-in for a capable model. It has no way to the page but the requests, and may name only what they have shown.

import type { App } from '@/tests/support/browser-app';
import { calls, type ModelRequest, type Step, says } from '@/tests/support/scripted-model';

export interface Action {
  do: string;
  ref?: number;
  name?: string;
  value?: string;
  find?: string;
  to?: string | number;
}
type Target = string | number;

const aimed = (target: Target) => (typeof target === 'number' ? { ref: target } : { name: target });
export const act = (verb: string, target: Target, more = {}): Action => ({ do: verb, ...aimed(target), ...more });
export const click = (target: Target) => act('click', target);
export const type = (target: Target, value: string) => act('type', target, { value });
export const select = (target: Target, value: string) => act('select', target, { value });
export const replace = (target: Target, find: string, value: string) => act('replace', target, { find, value });
export const press = (value: string): Action => ({ do: 'press', value });

/** Every text in a value, those in JSON inside it too. */
function textsIn(value: unknown): string[] {
  if (typeof value !== 'string') return Object.values(value ?? {}).flatMap(textsIn);
  return value.startsWith('{"ok":') ? textsIn(JSON.parse(value)) : [value];
}

export type Solver = ReturnType<typeof solverOf>;

function solverOf(reply: (step: Step) => Promise<void>, latest: () => ModelRequest, evaluate: App['inExtension']) {
  const shown = () => textsIn(latest().messages).join('\n');

  async function attempt(tool: string, args: { actions?: Action[] }) {
    const names = args.actions?.flatMap(({ name, find, to }) => [name, find, to]) ?? [];
    const unseen = names.find((name) => typeof name === 'string' && !shown().includes(name));
    if (unseen) throw new Error(`Nothing that I was shown says "${unseen}".`);
    await reply(calls(tool, args));
    return latest().results[0];
  }
  async function call(tool: string, args: object) {
    const { result, error } = await attempt(tool, args);
    if (error) throw new Error(error.message);
    return result;
  }
  /** The last match in the request: its first group, or else all of it. */
  function find(pattern: RegExp) {
    const match = [...shown().matchAll(new RegExp(pattern, 'gm'))].at(-1);
    if (!match) throw new Error(`Nothing that I was shown matches ${pattern}.`);
    return match[1] ?? match[0];
  }

  return {
    call,
    find,
    /** For a control whose name does not tell it apart: the ref on the last line that goes on like this. */
    ref: (line: RegExp) => Number(find(new RegExp(`\\[(\\d+)\\] ${line.source}`))),
    controls: async (query?: string): Promise<string> => (await call('read_page', { view: 'controls', query })).text,
    read: async (): Promise<string> => (await call('read_page', {})).text,
    act: async (...actions: Action[]) => textsIn(await call('act_on_page', { actions })).join('\n'),
    /** Runs `eyes` on the latest picture in the request. */
    look: <Seen>(eyes: (dataUrl: string) => Promise<Seen>) => evaluate(eyes, find(/^data:image\/.*/)),
    /** Acts where a refusal is to be expected, and gives its words too. */
    try: async (...actions: Action[]) => textsIn(await attempt('act_on_page', { actions })).join('\n'),
  };
}

/** Scripts the model with `solve`, one request at a time. If that throws, the model gives up and says why. */
export function answerWith(app: App, solve: (solver: Solver) => Promise<unknown>) {
  let request: ModelRequest;
  let answer: (step: Step) => void;
  const nextRequest = () =>
    new Promise<void>((arrived) =>
      app.model.script((incoming) => {
        request = incoming;
        arrived();
        return new Promise<Step>((resolve) => (answer = resolve));
      }),
    );
  function reply(step: Step) {
    const next = nextRequest();
    answer(step);
    return next;
  }
  nextRequest()
    .then(() => solve(solverOf(reply, () => request, app.inExtension)))
    .catch((error) => `I gave up. ${error.message}`)
    .then((text) => answer(says(`${text ?? 'Done.'}`)));
}
