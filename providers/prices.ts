import { calcPrice, findProvider, type PriceCalculationResult } from '@pydantic/genai-prices';
import type { Price, SavedModel, Usage } from '@/schema/model';
import type { Tokens } from './stream/reply';
import type { Connection, Target } from './target';

/** Anthropic and OpenAI both charge a quarter more for a token that they write to the cache. */
const CACHE_WRITE_RATE = 1.25;

export function usageOf(tokens: Tokens, saved: SavedModel, connection: Connection, target: Target): Usage {
  const { input, cached, output } = tokens;
  const figures = { input, cached, output, dollars: dollarsOf(tokens, saved, connection, target) };
  return Object.fromEntries(Object.entries(figures).filter(([, figure]) => figure !== undefined));
}

export function listedWindow(connection: Connection, model: string): number | undefined {
  return lookUp(connection, model, {})?.model.context_window;
}

function dollarsOf(tokens: Tokens, saved: SavedModel, connection: Connection, target: Target): number | undefined {
  if (!saved.price) {
    if (connection.preset.local || target.quirks.has('ollama')) return 0;
    if (tokens.dollars !== undefined) return tokens.dollars;
  }
  const { input, output } = tokens;
  if (input === undefined || output === undefined) return undefined;
  const cached = Math.min(tokens.cached ?? 0, input);
  const written = Math.min(tokens.cacheWrites ?? 0, input - cached);
  if (saved.price) return atPrice(saved.price, input - cached + written * (CACHE_WRITE_RATE - 1), cached, output);
  const counts = { input_tokens: input, cache_read_tokens: cached, cache_write_tokens: written, output_tokens: output };
  return lookUp(connection, saved.model, counts)?.total_price;
}

function atPrice(price: Price, input: number, cached: number, output: number): number {
  return (input * price.input + cached * (price.cachedInput ?? price.input) + output * price.output) / 1e6;
}

/** Only the provider's own listing counts: the same model has another price and window elsewhere. */
function lookUp({ dialect, root }: Connection, model: string, counts: Record<string, number>): PriceCalculationResult {
  const providerId = findProvider({ providerApiUrl: root })?.id ?? dialect.pricedAs;
  return providerId ? calcPrice(counts, model, { providerId }) : null;
}
