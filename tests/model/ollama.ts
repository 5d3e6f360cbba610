import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { mkdir, readFile, rename, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { onPath, ROOT } from '@/scripts/browsers';
import { freePort } from '@/scripts/free-port';
import { until } from '@/tests/support/view';

const run = promisify(execFile);
const CACHE = join(ROOT, '.cache');

const SAFETENSORS = ['config.json', 'tokenizer.json', 'tokenizer_config.json', 'model.safetensors'];

/** Best first. Ollama cannot convert Qwen3's safetensors, so that one is its publisher's GGUF. */
const MODELS = [
  { repo: 'Qwen/Qwen3-0.6B-GGUF', files: ['Qwen3-0.6B-Q8_0.gguf'], from: 'Qwen3-0.6B-Q8_0.gguf' },
  { repo: 'Qwen/Qwen2.5-0.5B-Instruct', files: SAFETENSORS, from: '' },
  { repo: 'HuggingFaceTB/SmolLM2-360M-Instruct', files: SAFETENSORS, from: '' },
  { repo: 'HuggingFaceTB/SmolLM2-135M-Instruct', files: SAFETENSORS, from: '' },
];

async function findOllama() {
  const prefix = join(CACHE, 'ollama');
  const cached = join(prefix, 'bin', 'ollama');
  const present = onPath('ollama') ?? [cached].find(existsSync);
  if (present) return present;
  const conda = ['micromamba', 'mamba', 'conda'].map(onPath).find(Boolean);
  if (!conda) throw new Error('This test needs Ollama. Install it from https://ollama.com/download and run it again.');
  console.log(`Installing Ollama from conda-forge in ${prefix}`);
  await run(conda, ['create', '-y', '-q', '-p', prefix, '--override-channels', '-c', 'conda-forge', 'ollama=*=cpu*']);
  return cached;
}

/** False if Hugging Face does not serve the file. */
async function download(repo: string, file: string, folder: string) {
  const path = join(folder, file);
  if (existsSync(path)) return true;
  const response = await fetch(`${process.env.HF_ENDPOINT ?? 'https://huggingface.co'}/${repo}/resolve/main/${file}`);
  console.log(`${repo}/${file}: ${response.ok ? 'downloading' : `not served (${response.status})`}`);
  if (!response.ok || !response.body) return false;
  await mkdir(folder, { recursive: true });
  await writeFile(`${path}.part`, response.body);
  await rename(`${path}.part`, path);
  return true;
}

const folderOf = (repo: string) => join(CACHE, 'models', repo);

/** One that is already here needs no network. */
async function bestModel() {
  const here = MODELS.filter(({ repo, files }) => files.every((file) => existsSync(join(folderOf(repo), file))));
  models: for (const { repo, files, from } of [...here, ...MODELS]) {
    const folder = folderOf(repo);
    for (const file of files) if (!(await download(repo, file, folder))) continue models;
    return { repo, path: join(folder, from) };
  }
  throw new Error(`Hugging Face served none of ${MODELS.map(({ repo }) => repo).join(', ')}.`);
}

/** Real Ollama on a loopback port of its own, with its default settings and one model, in 8 bits. */
export async function startOllama(template = join(import.meta.dirname, 'Modelfile')) {
  const [program, { repo, path }] = await Promise.all([findOllama(), bestModel()]);
  const port = await freePort();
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

  const server = spawn(program, ['serve'], { env });
  const exited = once(server, 'exit');
  let log = '';
  for (const stream of [server.stdout, server.stderr]) stream.on('data', (text) => (log += text));
  async function stop() {
    server.kill();
    await exited;
  }

  try {
    const { version } = await until(
      async () => `Ollama to start:\n${log}`,
      () =>
        fetch(`${url}/api/version`).then(
          (response) => response.json(),
          () => undefined,
        ),
    );
    const modelfile = join(home, 'Modelfile');
    await writeFile(modelfile, `FROM "${path}"\n${await readFile(template, 'utf8')}`);
    const quantize = path.endsWith('.gguf') ? [] : ['--quantize', 'q8_0'];
    await run(program, ['create', 'small', '-f', modelfile, ...quantize], { env });
    return {
      port,
      url,
      model: 'small',
      description: `${repo} on Ollama ${version}`,
      /** The POST requests in Ollama's own log, as `200 /api/chat`. */
      posts: () =>
        [...log.matchAll(/\| (\d{3}) \|.*\| POST +"([^"?]+)/g)].map(([, status, path]) => `${status} ${path}`),
      stop,
    };
  } catch (error) {
    await stop();
    throw error;
  }
}
