import { openAsBlob } from 'node:fs';
import { mkdir, readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { freePort } from '@/scripts/free-port';
import { CACHE, programOf, run, startServer } from './programs';
import { GRANITE, weightsOf } from './weights';

const HEAD_BYTES = 16 * 2 ** 20;

async function settingsFor(weights: string) {
  const head = await (await openAsBlob(weights)).slice(0, HEAD_BYTES).text();
  const words = (name: string) =>
    JSON.parse(`"${new RegExp(`tools_system_message_${name} = '(.*?)' +%}`).exec(head)[1]}"`);
  const settings = await readFile(join(import.meta.dirname, 'Modelfile'), 'utf8');
  return settings.replace('BEFORE_TOOLS', words('prefix')).replace('AFTER_TOOLS', words('suffix'));
}

/** Real Ollama on a loopback port of its own, with its default settings and one model. */
export async function startOllama() {
  const [path, program, port] = [await weightsOf(), await programOf('ollama', 'ollama'), await freePort()];
  const url = `http://127.0.0.1:${port}`;
  const home = join(CACHE, 'ollama-home');
  await mkdir(home, { recursive: true });
  const inherited = Object.entries(process.env).filter(([name]) => !name.startsWith('OLLAMA_'));
  const env = {
    ...Object.fromEntries(inherited),
    HOME: home,
    USERPROFILE: home,
    OLLAMA_HOST: url,
    OLLAMA_NO_CLOUD: '1',
  };

  const { about, log, stop } = await startServer(program, ['serve'], `${url}/api/version`, env);
  const modelfile = join(home, 'Modelfile');
  await writeFile(modelfile, `FROM "${path}"\n${await settingsFor(path)}`);
  // With no size in its name, Sidehand must ask Ollama for that.
  await run(program, ['create', 'small', '-f', modelfile], { env }).catch(async (error) => {
    await stop();
    throw error;
  });
  return {
    port,
    url,
    model: 'small',
    description: `${GRANITE.name} on Ollama ${about.version}`,
    /** The POST requests in Ollama's own log, as `200 /api/chat`. */
    posts: () =>
      [...log().matchAll(/\| (\d{3}) \|.*\| POST +"([^"?]+)/g)].map(([, status, path]) => `${status} ${path}`),
    stop,
  };
}
