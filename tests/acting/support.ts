import { join } from 'node:path';
import { build } from 'esbuild';
import type { Action, Target } from '@/schema/acting/acting';
import { type BareBrowser, bundle } from '@/tests/support/bare-browser';
import { html } from '@/tests/support/network';
import type { Handler } from '@/tests/support/serve';

const scripts = new Map<string, Promise<string>>();

async function compile(file: string) {
  const { outputFiles } = await build({
    entryPoints: [join(import.meta.dirname, 'pages', file)],
    bundle: true,
    write: false,
    jsx: 'automatic',
    loader: { '.css': 'text' },
    tsconfigRaw: {},
    define: { 'process.env.NODE_ENV': '"production"' },
  });
  return outputFiles[0].text;
}

/** Serves one of the apps in `pages/`, with the real libraries that it imports. */
export function appPage(file: string): Handler {
  return async (request) => {
    const { pathname } = new URL(request.url);
    if (pathname === '/order') return new Response('Order 77 is placed.');
    if (pathname !== '/app.js') return html('<title>App</title><main></main><script src="/app.js"></script>')(request);
    if (!scripts.has(file)) scripts.set(file, compile(file));
    return new Response(await scripts.get(file), { headers: { 'content-type': 'text/javascript; charset=utf-8' } });
  };
}

export const controlsIn = (text: string) =>
  [...text.matchAll(/^\[(\d+)\] (\w+) ("(?:\\.|[^"\\])*")(.*)/gm)].map(([line, ref, role, name, rest]) => ({
    line,
    ref: Number(ref),
    role,
    name: JSON.parse(name) as string,
    rest,
  }));

export function refOf(text: string, name: string) {
  const found = controlsIn(text).find((control) => control.name === name);
  if (!found) throw new Error(`No control is named "${name}" in:\n${text}`);
  return found.ref;
}

/** Stands in for the background: it hands out refs and resumes the work. */
const DRIVER = `import { serveDocument } from '@/page/actions/serve';
  const serve = serveDocument();
  const ask = (request) => serve({ chatId: 'chat', callId: 'call', ...request });
  let next = 1;
  export function read(changesOnly) {
    const { unnumbered } = ask({ type: 'survey' });
    const from = next;
    return ask({ type: 'list', from, numbers: unnumbered.map(() => next++), changesOnly }).lines.join('\\n');
  }
  export const inspect = (actions) => ask({ type: 'inspect', actions }).targets;
  async function drive(request) {
    let progress = ask(request);
    while (!progress.finished) {
      await new Promise((resume) => setTimeout(resume, 10));
      progress = ask({ type: 'resume', loading: false });
    }
    return progress.failure ? progress.failure.code + ': ' + progress.failure.message : progress.outcome;
  }
  export async function act(actions) {
    const targets = inspect(actions);
    const refused = targets.find((target) => target?.code);
    if (targets.some((target) => target?.fits !== undefined)) throw new Error(JSON.stringify(targets));
    if (refused) return [refused.code + ': ' + refused.message];
    const outcomes = [];
    for (const [index, action] of actions.entries()) {
      const target = action.do === 'scroll' && !action.ref && !action.name ? undefined : targets[index];
      outcomes.push(await drive({ type: 'begin', first: index === 0, step: { action, target } }));
    }
    return outcomes;
  }
  export const restore = () => drive({ type: 'restore' });`;
let driver: Promise<string> | undefined;

type Named = [Action['do'], string | undefined, string?];

/** Shows a page and runs the acting script on it, apart from the page's own scripts. */
export async function showPage(browser: BareBrowser, page: Handler | string, ready = 'body', hash = '') {
  browser.network.mount({ 'page.test': typeof page === 'string' ? html(page) : page });
  await browser.page.goto(`http://page.test/${hash && `?${hash}#${hash}`}`);
  await browser.page.waitForSelector(ready);
  driver ??= bundle(DRIVER);
  await browser.isolated(await driver);
  const call = async <Result>(name: string, argument?: unknown): Promise<Result> =>
    JSON.parse(
      await browser.isolated(`(async () => JSON.stringify(await bundled.${name}(${JSON.stringify(argument)})))()`),
    );
  const text = await call<string>('read', false);
  const resolve = ([verb, name, value]: Named) => ({
    do: verb,
    ref: name === undefined ? name : refOf(text, name),
    value,
  });
  return {
    text,
    changes: () => call<string>('read', true),
    inspect: (...actions: Action[]) => call<Target[]>('inspect', actions),
    /** By name, as first read. Returns each outcome, or a failure's code and message. */
    act: (...actions: Named[]) => call<string[]>('act', actions.map(resolve)),
    /** As the model would write them. */
    take: (...actions: Action[]) => call<string[]>('act', actions),
    restore: () => call<string>('restore'),
    state: async (expression: string) =>
      JSON.parse((await browser.page.evaluate(`JSON.stringify(${expression})`)) as string),
  };
}
