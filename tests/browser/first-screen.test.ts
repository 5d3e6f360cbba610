// The model's file is made up, so the engine only refuses it. `npm run test:model` runs a real one.
import { createHash } from 'node:crypto';
import { expect, test } from 'vitest';
import { CATALOGUE } from '@/device/catalogue';
import { axeFindings } from '@/tests/support/axe';
import { describeInBrowsers } from '@/tests/support/browser';
import type { App } from '@/tests/support/browser-app';
import { says } from '@/tests/support/scripted-model';
import { scriptsLoaded } from '@/tests/support/scripts-loaded';
import { HUB_HOSTS, imitatedHub } from '@/tests/support/services/hub';

const [GRANITE] = CATALOGUE;
const FILE = Buffer.concat([Buffer.from('GGUF'), Buffer.alloc(9_000_000, 'weights')]);

/** Sends this much, and then nothing more. */
const stalling = (bytes: Buffer) => new ReadableStream({ start: (stream) => stream.enqueue(bytes) });

async function openDevice(app: App) {
  const options = await app.openOptions();
  await options.click('On this device');
  await options.waitFor('Choose a GGUF file');
  return options;
}

describeInBrowsers(
  'the first screen',
  (app) => {
    test('a download waits for its click, outlasts the tab, is checked, and can be deleted', async () => {
      let send = (rest: Buffer): BodyInit => stalling(rest.subarray(0, 5_000_000));
      app.network.mount(imitatedHub(GRANITE, FILE, (rest) => send(rest)));
      const panel = await app.openPanel();
      await panel.click('Set up a model');
      const first = await app.findTab(`${app.origin}/options.html`);
      await first.click('On this device');
      await first.waitForText('It cannot see pictures');
      expect(await axeFindings(first)).toEqual([]);
      expect(app.network.requests(HUB_HOSTS[0])).toEqual([]);
      await first.click('Download 378 MB');
      await first.waitForText(/4 MB of 378 MB|5 MB of 378 MB/);
      await first.close();

      send = (rest) => Buffer.from(rest).fill(0, 0, 1);
      const options = await openDevice(app);
      await options.click(/^Resume \(\d MB left\)$/);
      await options.waitForText('its hash is wrong');
      expect(app.network.requests(HUB_HOSTS[1]).map(({ headers }) => headers.range)).toEqual([
        undefined,
        expect.stringMatching(/^bytes=[45]\d{6}-$/),
      ]);
      expect(await app.rows('models')).toEqual([]);

      // A connection that ends early is taken up again without a click.
      send = (rest) => rest.subarray(0, 6_000_000);
      await options.click('Download 378 MB');
      await options.waitForText(`${GRANITE.name} is ready.`);
      expect(await app.grantedHosts()).toEqual([]);
      expect((await scriptsLoaded(panel)).files.join()).not.toMatch(/engine|device-files/);

      await panel.ask('Hello');
      await panel.waitForText(`${GRANITE.name} could not be loaded`);
      await options.click(`Delete ${GRANITE.title}`);
      await options.click('Delete the file');
      await options.waitFor('Download 378 MB');
      await panel.click('Retry');
      await panel.waitForText('is not on this device');
    });

    test('a file of the user’s own is refused unless it is GGUF, and goes with its set-up', async () => {
      const options = await openDevice(app);
      await options.setFiles('Choose a GGUF file', [{ name: 'notes.gguf', content: '<html>Sign in</html>' }]);
      await options.waitForText('“notes.gguf” is not a GGUF file');
      await options.setFiles('Choose a GGUF file', [{ name: 'Mine.GGUF', content: 'GGUF and more' }]);
      await options.waitForText('Mine is ready.');
      await options.click('Advanced');
      await options.select('Lean mode', 'Off');
      await options.click('Save');
      await expect.poll(() => app.rows('models')).toMatchObject([{ provider: 'device', model: 'Mine', lean: false }]);

      await options.click('Remove Mine');
      // A form that is replaced later would move the page under the next click.
      await options.evaluate(() => {
        new MutationObserver(() => {
          const { body } = document;
          if (document.querySelector('.ways-in')) body.dataset.firstShown ??= body.textContent ?? '';
        }).observe(document.body, { childList: true, subtree: true });
      });
      await options.click('Remove both');
      await options.waitForText('Choose how to begin');
      expect(await options.evaluate(() => document.body.dataset.firstShown)).not.toContain('Choose a GGUF file');
      await options.click('On this device');
      await options.waitFor('Download 378 MB');
      await options.waitForGone('Delete Mine');
    });

    test('signing in to OpenRouter gives a key and a set-up that answers', async () => {
      let [challenge, isGranted] = ['', false];
      app.network.mount({
        async 'openrouter.ai'(request) {
          const { pathname, searchParams } = new URL(request.url);
          if (pathname === '/auth') {
            challenge = searchParams.get('code_challenge_method') === 'S256' ? searchParams.get('code_challenge') : '';
            const location = `${searchParams.get('callback_url')}${isGranted ? '?code=one-time' : ''}`;
            return new Response(null, { status: 302, headers: { location } });
          }
          if (pathname === '/api/v1/auth/keys') {
            const { code, code_verifier } = await request.json();
            const isProven =
              code === 'one-time' && createHash('sha256').update(code_verifier).digest('base64url') === challenge;
            return isProven ? Response.json({ key: 'sk-or-v1-granted' }) : new Response(null, { status: 403 });
          }
          if (pathname === '/api/v1/key') return Response.json({ data: { is_free_tier: true } });
          return app.model.handler(new Request(request.url.replace('/api', ''), request));
        },
      });
      const options = await app.openOptions();
      await options.click('Sign in to OpenRouter');
      await options.waitForText('The sign-in was not finished');
      expect([await app.rows('models'), await app.grantedHosts()]).toEqual([[], []]);

      isGranted = true;
      await options.click('Sign in to OpenRouter');
      await options.waitForText('Signed in.');
      app.model.script(says('Hello to you.'));
      await (await app.openPanel()).ask('Hello');
      expect(app.model.requests).toMatchObject([
        { model: 'openrouter/free', headers: { authorization: 'Bearer sk-or-v1-granted' } },
      ]);
    });
  },
  { model: false, panel: false },
);
