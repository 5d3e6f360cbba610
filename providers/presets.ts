import { t } from '@/lib/words';
import { DEVICE_PROVIDER, DEVICE_URL } from '@/schema/device';
import type { FormatName, Quirk } from './quirks';

export interface Preset {
  id: string;
  name: string;
  /** Empty where each user has an address of their own. `example` then shows its shape. */
  baseUrl: string;
  example?: string;
  /** The same service in another region, on another plan or at an older port. */
  otherUrls?: string[];
  local: boolean;
  needsKey: boolean;
  keyUrl?: string;
  /** Chat Completions unless given. */
  format?: FormatName;
  /** The header that holds the bare key. Without one, the key goes as a bearer token. */
  keyHeader?: string;
  headers?: Record<string, string>;
  /** The provider holds its models to a tool's schema when asked to. */
  strictTools?: boolean;
  /** Its structured output leaves the model free to call tools. */
  answerBesideTools?: boolean;
  /** What other servers teach us by refusing a request, known here beforehand. */
  quirks?: Quirk[];
  /** The output limit to send, where the server would otherwise take a very low or a very high one. */
  outputTokens?: number;
  /** The provider's id in the price table. */
  pricedAs?: string;
  /** Where the server tells a model's context window. */
  windowFrom?: 'models' | 'lmstudio' | 'llamacpp';
}

/** Output limits. Thinking counts against them. */
export const AMPLE_OUTPUT = 16_384;
export const SMALL_OUTPUT = 4096;

const hosted = { local: false, needsKey: true };
const local = { local: true, needsKey: false };

const CUSTOM: Preset = {
  id: 'custom',
  name: t('Custom'),
  baseUrl: '',
  example: 'https://example.com/v1',
  local: false,
  needsKey: false,
};

/** No server, and so none of `PRESETS`. */
export const DEVICE: Preset = {
  id: DEVICE_PROVIDER,
  name: t('On this device'),
  baseUrl: DEVICE_URL,
  ...local,
  quirks: ['no_named_choice', 'no_images'],
  // A small model may repeat itself until it is stopped.
  outputTokens: 1024,
};

export const PRESETS: Preset[] = [
  {
    id: 'openai',
    name: 'OpenAI',
    baseUrl: 'https://api.openai.com/v1',
    ...hosted,
    keyUrl: 'https://platform.openai.com/api-keys',
    format: 'responses',
    strictTools: true,
    answerBesideTools: true,
    pricedAs: 'openai',
  },
  {
    id: 'anthropic',
    name: 'Anthropic',
    baseUrl: 'https://api.anthropic.com/v1',
    ...hosted,
    keyUrl: 'https://platform.claude.com/settings/keys',
    format: 'messages',
    keyHeader: 'x-api-key',
    headers: { 'anthropic-version': '2023-06-01', 'anthropic-dangerous-direct-browser-access': 'true' },
    strictTools: true,
    answerBesideTools: true,
    pricedAs: 'anthropic',
    windowFrom: 'models',
  },
  {
    id: 'gemini',
    name: 'Gemini',
    baseUrl: 'https://generativelanguage.googleapis.com/v1beta/openai',
    ...hosted,
    keyUrl: 'https://aistudio.google.com/apikey',
    quirks: ['needs_signature', 'no_free_objects'],
    pricedAs: 'google',
  },
  {
    id: 'deepseek',
    name: 'DeepSeek',
    baseUrl: 'https://api.deepseek.com',
    ...hosted,
    keyUrl: 'https://platform.deepseek.com/api_keys',
    quirks: ['needs_reasoning', 'json_mode_only'],
    pricedAs: 'deepseek',
  },
  {
    id: 'qwen',
    name: 'Qwen',
    baseUrl: 'https://dashscope.aliyuncs.com/compatible-mode/v1',
    otherUrls: ['https://dashscope-intl.aliyuncs.com/compatible-mode/v1'],
    ...hosted,
    keyUrl: 'https://bailian.console.aliyun.com/',
  },
  {
    id: 'zhipu',
    name: 'Zhipu',
    baseUrl: 'https://open.bigmodel.cn/api/paas/v4',
    otherUrls: ['https://api.z.ai/api/paas/v4', 'https://open.bigmodel.cn/api/coding/paas/v4'],
    ...hosted,
    keyUrl: 'https://open.bigmodel.cn/usercenter/apikeys',
    quirks: ['no_tool_choice', 'json_mode_only', 'tool_stream'],
    pricedAs: 'zhipuai',
  },
  {
    id: 'moonshot',
    name: 'Moonshot',
    baseUrl: 'https://api.moonshot.ai/v1',
    otherUrls: ['https://api.moonshot.cn/v1'],
    ...hosted,
    keyUrl: 'https://platform.moonshot.ai/console/api-keys',
    quirks: ['needs_reasoning', 'numbered_ids'],
    pricedAs: 'moonshotai',
    windowFrom: 'models',
  },
  {
    id: 'mistral',
    name: 'Mistral',
    baseUrl: 'https://api.mistral.ai/v1',
    ...hosted,
    keyUrl: 'https://console.mistral.ai/api-keys',
    quirks: ['no_stream_options', 'no_reasoning', 'short_ids', 'alternate_roles'],
    outputTokens: AMPLE_OUTPUT,
    pricedAs: 'mistral',
    windowFrom: 'models',
  },
  {
    id: 'groq',
    name: 'Groq',
    baseUrl: 'https://api.groq.com/openai/v1',
    ...hosted,
    keyUrl: 'https://console.groq.com/keys',
    quirks: ['no_reasoning'],
    // It counts the limit against the tokens for a minute, which are few on a free account.
    outputTokens: SMALL_OUTPUT,
    pricedAs: 'groq',
    windowFrom: 'models',
  },
  {
    id: 'xai',
    name: 'xAI',
    baseUrl: 'https://api.x.ai/v1',
    ...hosted,
    keyUrl: 'https://console.x.ai/',
    pricedAs: 'x-ai',
  },
  {
    id: 'openrouter',
    name: 'OpenRouter',
    baseUrl: 'https://openrouter.ai/api/v1',
    ...hosted,
    keyUrl: 'https://openrouter.ai/settings/keys',
    quirks: ['cache_anthropic'],
    outputTokens: AMPLE_OUTPUT,
    pricedAs: 'openrouter',
    windowFrom: 'models',
  },
  {
    id: 'azure',
    name: 'Azure',
    baseUrl: '',
    example: 'https://NAME.openai.azure.com/openai/v1',
    ...hosted,
    keyUrl: 'https://ai.azure.com/',
    format: 'responses',
    keyHeader: 'api-key',
    strictTools: true,
    answerBesideTools: true,
    pricedAs: 'azure',
  },
  { id: 'ollama', name: 'Ollama', baseUrl: 'http://localhost:11434/v1', ...local, format: 'ollama' },
  {
    id: 'lmstudio',
    name: 'LM Studio',
    baseUrl: 'http://localhost:1234/v1',
    ...local,
    quirks: ['no_tool_choice'],
    windowFrom: 'lmstudio',
  },
  {
    id: 'llamacpp',
    name: 'llama.cpp',
    baseUrl: 'http://localhost:9931/v1',
    otherUrls: ['http://localhost:8080/v1'],
    ...local,
    quirks: ['no_named_choice'],
    windowFrom: 'llamacpp',
  },
  { id: 'vllm', name: 'vLLM', baseUrl: 'http://localhost:8000/v1', ...local, windowFrom: 'models' },
  CUSTOM,
];

/** An id that no row has, such as one saved by a newer version, is taken for Custom. */
export function presetOf(id: string): Preset {
  return [DEVICE, ...PRESETS].find((preset) => preset.id === id) ?? CUSTOM;
}

export function addressesOf(preset: Preset): string[] {
  return preset.baseUrl ? [preset.baseUrl, ...(preset.otherUrls ?? [])] : [];
}

/** The hosted provider at this host, whichever provider the user chose. */
export function presetAt(host: string): Preset | undefined {
  return PRESETS.find((preset) => !preset.local && addressesOf(preset).some((url) => new URL(url).host === host));
}
