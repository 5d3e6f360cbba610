import { signInToOpenRouter } from '@/platform/openrouter';
import { presetOf } from '@/providers/presets';
import type { SavedModel } from '@/schema/model';
import { shortId } from '@/schema/names';
import { saveModel } from '@/storage/models';
import { returningOnFailure } from './returning-access';

/** OpenRouter's own routers stay current, where the name of any one model would not. */
export async function addOpenRouter(): Promise<SavedModel> {
  const { id: provider, baseUrl } = presetOf('openrouter');
  const { key, hasNoCredit } = await returningOnFailure([baseUrl], () => signInToOpenRouter(baseUrl));
  const model = { id: shortId(), provider, baseUrl, model: hasNoCredit ? 'openrouter/free' : 'openrouter/auto' };
  await saveModel(model, key);
  return model;
}
