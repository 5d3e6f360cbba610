import { freePort } from '@/scripts/free-port';
import { programOf, startServer } from './programs';
import { LOCAL_MODELS, weightsOf } from './weights';

/** Real llama.cpp on a loopback port of its own, with the model's own chat template. */
export async function startLlamaServer(model = LOCAL_MODELS.granite) {
  const path = await weightsOf(model);
  const [program, port] = [await programOf('llama-server', 'llama.cpp'), await freePort()];
  const url = `http://127.0.0.1:${port}`;
  const options = `--jinja --flash-attn off --ctx-size 8192 --parallel 1 --predict 400 --seed 1 --port ${port}`;
  const { stop } = await startServer(
    program,
    ['--model', path, '--alias', model.name, ...options.split(' ')],
    `${url}/health`,
  );
  return { port, url, model: model.name, description: `${model.name} on llama-server`, stop };
}
