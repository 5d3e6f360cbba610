// Repacks a Llama or Granite checkpoint in bfloat16 as a GGUF file, for a mirror of the hub that has only safetensors.
import { appendFileSync, openAsBlob, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

const ALIGNMENT = 32;
const [FLOAT32, BFLOAT16] = [0, 30];

const little = (values: ArrayBufferView) => Buffer.from(values.buffer);
const u32 = (value: number) => little(Uint32Array.of(value));
const u64 = (value: number) => little(BigUint64Array.of(BigInt(value)));
const text = (value: string) => Buffer.concat([u64(Buffer.byteLength(value)), Buffer.from(value)]);
const padding = (length: number) => Buffer.alloc(-length & (ALIGNMENT - 1));

/** A value after the number of its type. */
const typed = {
  count: (value: number) => [u32(4), u32(value)],
  real: (value: number) => [u32(6), little(Float32Array.of(value))],
  flag: (value: boolean) => [u32(7), Buffer.of(Number(value))],
  text: (value: string) => [u32(8), text(value)],
  texts: (values: string[]) => [u32(9), u32(8), u64(values.length), Buffer.concat(values.map(text))],
  kinds: (values: number[]) => [u32(9), u32(5), u64(values.length), little(Int32Array.from(values))],
};

function metadataOf(folder: string, config) {
  const read = (file: string) => readFileSync(join(folder, file), 'utf8');
  const { model, added_tokens: added } = JSON.parse(read('tokenizer.json'));
  const tokens: string[] = [];
  const kinds = Array(config.vocab_size).fill(1);
  for (const [token, id] of Object.entries<number>(model.vocab)) tokens[id] = token;
  for (const { id, content, special } of added) [tokens[id], kinds[id]] = [content, special ? 3 : 4];

  const isGranite = 'logits_scaling' in config;
  const family = isGranite ? 'granite' : 'llama';
  const own = {
    block_count: typed.count(config.num_hidden_layers),
    context_length: typed.count(config.max_position_embeddings),
    embedding_length: typed.count(config.hidden_size),
    feed_forward_length: typed.count(config.intermediate_size),
    'attention.head_count': typed.count(config.num_attention_heads),
    'attention.head_count_kv': typed.count(config.num_key_value_heads),
    'attention.layer_norm_rms_epsilon': typed.real(config.rms_norm_eps),
    'rope.freq_base': typed.real(config.rope_theta),
    ...(isGranite && {
      'attention.scale': typed.real(config.attention_multiplier),
      embedding_scale: typed.real(config.embedding_multiplier),
      residual_scale: typed.real(config.residual_multiplier),
      logit_scale: typed.real(config.logits_scaling),
    }),
  };
  const tokenizer = {
    model: typed.text('gpt2'),
    pre: typed.text(isGranite ? 'dbrx' : 'smollm'),
    tokens: typed.texts(tokens),
    token_type: typed.kinds(kinds),
    merges: typed.texts(model.merges.map((pair) => [pair].flat().join(' '))),
    bos_token_id: typed.count(config.bos_token_id),
    eos_token_id: typed.count(config.eos_token_id),
    add_bos_token: typed.flag(false),
  };
  const under = (prefix: string, fields: object) => Object.entries(fields).map(([key, value]) => [prefix + key, value]);
  const template = JSON.parse(read('tokenizer_config.json')).chat_template ?? read('chat_template.jinja');
  return [
    ['general.architecture', typed.text(family)],
    ['tokenizer.chat_template', typed.text(template)],
    ...under(`${family}.`, own),
    ...under('tokenizer.ggml.', tokenizer),
  ];
}

/** The names in GGUF. Granite keeps two matrices as one. */
const NAMES = {
  embed_tokens: ['token_embd'],
  norm: ['output_norm'],
  input_layernorm: ['attn_norm'],
  post_attention_layernorm: ['ffn_norm'],
  q_proj: ['attn_q'],
  k_proj: ['attn_k'],
  v_proj: ['attn_v'],
  o_proj: ['attn_output'],
  gate_proj: ['ffn_gate'],
  up_proj: ['ffn_up'],
  down_proj: ['ffn_down'],
  input_linear: ['ffn_gate', 'ffn_up'],
  output_linear: ['ffn_down'],
};

/** llama.cpp turns neighbouring rows of a head together, and transformers a row from each of its halves. */
function paired(data: Buffer, rows: number, headRows: number) {
  const row = (at: number) => data.subarray((at * data.length) / rows, ((at + 1) * data.length) / rows);
  const source = (at: number) => at - (at % headRows) + ((at % headRows) >> 1) + ((at % 2) * headRows) / 2;
  return Buffer.concat(Array.from({ length: rows }, (_, at) => row(source(at))));
}

const widened = (data: Buffer) =>
  little(Uint32Array.from({ length: data.length / 2 }, (_, at) => data.readUInt16LE(2 * at) << 16));

export async function writeGguf(folder: string, path: string) {
  const config = JSON.parse(readFileSync(join(folder, 'config.json'), 'utf8'));
  const weights = await openAsBlob(join(folder, 'model.safetensors'));
  const bytes = async (from: number, length: number) =>
    Buffer.from(await weights.slice(from, from + length).arrayBuffer());
  const headerLength = Number((await bytes(0, 8)).readBigUInt64LE());
  const { __metadata__, ...stored } = JSON.parse(String(await bytes(8, headerLength)));

  const tensors = Object.entries(stored).flatMap(([key, { shape, data_offsets: offsets }]) => {
    const [, layer] = /layers\.(\d+)/.exec(key) ?? [];
    const names = NAMES[key.split('.').at(-2)];
    const length = (offsets[1] - offsets[0]) / names.length;
    return names.map((name, part) => ({
      name: `${layer ? `blk.${layer}.` : ''}${name}.weight`,
      shape: [shape[0] / names.length, ...shape.slice(1)],
      from: 8 + headerLength + offsets[0] + part * length,
      length,
    }));
  });

  let offset = 0;
  const index = tensors.flatMap(({ name, shape, length }) => {
    const isVector = shape.length === 1;
    const entry = [
      text(name),
      u32(shape.length),
      ...shape.toReversed().map(u64),
      u32(isVector ? FLOAT32 : BFLOAT16),
      u64(offset),
    ];
    offset += isVector ? 2 * length : length;
    return entry;
  });
  const metadata = metadataOf(folder, config);
  const fields = metadata.flatMap(([key, value]) => [text(key), ...value]);
  const head = Buffer.concat([
    Buffer.from('GGUF'),
    u32(3),
    u64(tensors.length),
    u64(metadata.length),
    ...fields,
    ...index,
  ]);
  writeFileSync(path, Buffer.concat([head, padding(head.length)]));

  // Every tensor's size is a multiple of the alignment.
  const headRows = config.hidden_size / config.num_attention_heads;
  for (const { name, shape, from, length } of tensors) {
    const data = await bytes(from, length);
    appendFileSync(
      path,
      shape.length === 1 ? widened(data) : /attn_[qk]\./.test(name) ? paired(data, shape[0], headRows) : data,
    );
  }
}
