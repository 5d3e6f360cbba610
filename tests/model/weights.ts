import { existsSync } from 'node:fs';
import { mkdir, rename, rm, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { CATALOGUE } from '@/device/catalogue';
import { writeGguf } from './gguf';
import { CACHE, programOf, run } from './programs';

const CHECKPOINT = ['config.json', 'tokenizer.json', 'tokenizer_config.json', 'model.safetensors'];

/** The default for a processor. */
export const [GRANITE] = CATALOGUE;

export const LOCAL_MODELS = {
  granite: {
    name: GRANITE.name,
    published: `${GRANITE.repository}/resolve/${GRANITE.revision}/${GRANITE.name}.gguf`,
    checkpoint: 'ibm-granite/granite-4.0-350m',
    files: [...CHECKPOINT, 'chat_template.jinja'],
  },
  smollm: {
    name: 'SmolLM2-1.7B-Instruct-Q8_0',
    published: undefined,
    checkpoint: 'HuggingFaceTB/SmolLM2-1.7B-Instruct',
    files: CHECKPOINT,
  },
};

/** False if the hub does not serve the file. */
async function download(address: string, path: string) {
  if (existsSync(path)) return true;
  const response = await fetch(`${process.env.HF_ENDPOINT ?? 'https://huggingface.co'}/${address}`);
  console.log(`${address}: ${response.ok ? 'downloading' : `not served (${response.status})`}`);
  if (!response.ok || !response.body) return false;
  await mkdir(dirname(path), { recursive: true });
  await writeFile(`${path}.part`, response.body);
  await rename(`${path}.part`, path);
  return true;
}

/** The path of the model in 8 bits: its publisher's file, or else one made from its publisher's checkpoint. */
export async function weightsOf({ name, published, checkpoint, files } = LOCAL_MODELS.granite) {
  const path = join(CACHE, 'models', `${name}.gguf`);
  if (existsSync(path) || (published && (await download(published, path)))) return path;

  const folder = join(CACHE, 'models', name);
  for (const file of files)
    if (!(await download(`${checkpoint}/resolve/main/${file}`, join(folder, file))))
      throw new Error(`Hugging Face does not serve ${checkpoint}.`);
  const [whole, quantised] = [join(folder, 'bf16.gguf'), join(folder, 'q8.gguf')];
  await writeGguf(folder, whole);
  await run(await programOf('llama-quantize', 'llama.cpp'), [whole, quantised, 'Q8_0']);
  await rename(quantised, path);
  await rm(folder, { recursive: true });
  return path;
}
