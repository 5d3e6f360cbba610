import { t } from '@/lib/words';
import { normaliseBaseUrl } from '@/providers/address';
import { presetOf } from '@/providers/presets';
import type { CommandOf } from '@/schema/commands';
import { Effort, type Price, type SavedModel } from '@/schema/model';
import { typedKey } from '@/ui/options/typed-key';
import { showCount, showDollars, typedCount, typedDollars } from '@/ui/options/typed-numbers';
import { InputProblem, type ReadField } from '@/ui/options/use-form';
import { typedHeaders } from './typed-headers';

export type ModelField =
  | 'provider'
  | 'baseUrl'
  | 'key'
  | 'headers'
  | 'model'
  | 'contextTokens'
  | 'outputTokens'
  | 'effort'
  | 'lean'
  | keyof Price;
export type ModelTexts = Record<ModelField, string>;

/** The set-ups whose stored key and headers stand in for empty boxes. */
export type Stored = Pick<Server, 'keyOf' | 'headersOf'>;
type Server = Omit<CommandOf<'list-models'>, 'type'>;

export function textsOf({
  provider = '',
  baseUrl = '',
  model = '',
  contextTokens,
  outputTokens,
  effort,
  lean,
  price,
}: Partial<SavedModel>): ModelTexts {
  const dollars = (amount: number | undefined): string => (amount === undefined ? '' : showDollars(amount));
  return {
    provider,
    baseUrl,
    key: '',
    headers: '',
    model,
    contextTokens: contextTokens ? showCount(contextTokens) : '',
    outputTokens: outputTokens ? showCount(outputTokens) : '',
    effort: effort ?? '',
    lean: lean === undefined ? '' : lean ? 'on' : 'off',
    input: dollars(price?.input),
    output: dollars(price?.output),
    cachedInput: dollars(price?.cachedInput),
  };
}

/** The address that the texts come to, if they make one. */
export function baseUrlOf({ baseUrl, provider }: ModelTexts): string | undefined {
  const result = normaliseBaseUrl(baseUrl, provider);
  return result.ok ? result.baseUrl : undefined;
}

export function readServer(field: ReadField<ModelField>, stored: Stored): Server {
  const preset = field('provider', (id) => {
    if (!id) throw new InputProblem(t('Choose one. For a server that is not listed, choose Custom.'));
    return presetOf(id);
  });
  const baseUrl = field('baseUrl', (text) => {
    const result = normaliseBaseUrl(text, preset.id);
    if (!result.ok) throw new InputProblem(result.message);
    return result.baseUrl;
  });
  const key = field('key', (text) => {
    const typed = typedKey(text);
    if (typed || !preset.needsKey || stored.keyOf) return typed;
    throw new InputProblem(
      t('Paste your {provider} key. For a server that needs none, choose Custom.', { provider: preset.name }),
    );
  });
  return { server: { provider: preset.id, baseUrl }, key, headers: field('headers', typedHeaders), ...stored };
}

export function readModel(
  field: ReadField<ModelField>,
  stored: Stored,
  id: string,
): Omit<CommandOf<'save-model'>, 'type'> {
  const { server, ...secrets } = readServer(field, stored);
  const model = field('model', (name) => {
    if (!name) throw new InputProblem(t('Type its name, or press List to choose one.'));
    return name;
  });
  const contextTokens = field('contextTokens', (text) => (text ? typedCount(text, 1024) : undefined));
  const outputTokens = field('outputTokens', (text) => (text ? typedCount(text, 16) : undefined));
  const effort = field('effort', (text) => Effort.safeParse(text).data);
  const lean = field('lean', (text) => (text ? text === 'on' : undefined));
  return {
    model: { id, ...server, model, contextTokens, outputTokens, effort, lean, price: readPrice(field) },
    ...secrets,
  };
}

function readPrice(field: ReadField<ModelField>): Price | undefined {
  if ((['input', 'output', 'cachedInput'] as const).every((name) => field(name, (text) => !text))) return undefined;
  const required = (text: string): number => {
    if (!text) throw new InputProblem(t('Give both the input and the output price, or leave every price empty.'));
    return typedDollars(text);
  };
  return {
    input: field('input', required),
    output: field('output', required),
    cachedInput: field('cachedInput', (text) => (text ? typedDollars(text) : undefined)),
  };
}
