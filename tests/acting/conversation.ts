import type { Browser as Extension } from 'wxt/browser';
import type { Action } from '@/schema/acting/acting';
import type { App } from '@/tests/support/browser-app';
import { calls, type ModelRequest, type Step, says } from '@/tests/support/scripted-model';
import { storingRule } from '@/tests/support/sites';

declare const chrome: typeof Extension;

/** Sends a command as the extension's own pages do. */
export const command = (app: App, message: object) =>
  app.inExtension((message) => chrome.runtime.sendMessage(message), message);

/** Leaves what "Always allow" would for these tools. */
export async function allow(app: App, site: string, tools: string[], blocked = false) {
  const rule = {
    site,
    subdomains: false,
    blocked,
    public: false,
    tools: Object.fromEntries(tools.map((tool) => [tool, 'allow'])),
  };
  await command(app, storingRule(rule));
  if (!blocked) await app.grantHosts([`${site}/*`]);
}

/** Starts a run whose model is the caller: each step is sent as the model's, and resolves to what the model is told. */
export async function converse(app: App, start = () => app.panel.send('Go ahead')) {
  let reply: (step: Step) => void;
  const nextRequest = () =>
    new Promise<ModelRequest>((arrived) =>
      app.model.script((request) => {
        const step = new Promise<Step>((resolve) => {
          reply = resolve;
        });
        arrived(request);
        return step;
      }),
    );
  await Promise.all([nextRequest(), start()]);

  async function step(made: Step) {
    const next = nextRequest();
    reply(made);
    return (await next).results;
  }
  const call = async (name: string, args: object = {}) => (await step(calls(name, args)))[0];
  return {
    step,
    call,
    act: (...actions: Action[]) => call('act_on_page', { actions }),
    async controls(args = {}): Promise<string> {
      const { result, error } = await call('read_page', { view: 'controls', ...args });
      if (error) throw new Error(error.message);
      return result.text;
    },
    async end() {
      reply(says('Done.'));
      await app.panel.finished();
    },
  };
}
