import { t } from '@/lib/words';
import type { Learned, SavedModel } from '@/schema/model';
import { headerPrefix, modelKeyName } from '@/schema/model-names';
import { db } from './database';
import { keyFor, keysUnder, saveKey } from './keys';
import { getSettings } from './queries';
import { updateSettings } from './settings';

const tables = [db.models, db.keys, db.settings];

/** The key of the set-up with this id, or nothing. */
export async function keyOfModel(id: string | undefined): Promise<string> {
  const model = id && (await db.models.get(id));
  return model ? keyFor(modelKeyName(model)) : '';
}

export async function forgetModelKey(id: string): Promise<void> {
  const model = await db.models.get(id);
  if (model) await saveKey(modelKeyName(model), '');
}

/** The extra headers of the set-up with this id. */
export async function headersOfModel(id: string | undefined): Promise<Record<string, string>> {
  const model = id && (await db.models.get(id));
  return model ? keysUnder(headerPrefix(model)) : {};
}

export async function forgetModelHeaders(id: string): Promise<void> {
  const model = await db.models.get(id);
  if (model) await db.keys.where('server').startsWith(headerPrefix(model)).delete();
}

/** Tells it from the other set-ups of that model at that address, which may be other accounts'. */
function numberFor(model: SavedModel, all: SavedModel[]): number | undefined {
  const twins = all.filter((each) => each.baseUrl === model.baseUrl && each.model === model.model);
  const own = twins.find(({ id }) => id === model.id);
  if (own || twins.length === 0) return own?.number;
  return Math.max(...twins.map(({ number = 1 }) => number)) + 1;
}

/**
 * Without a `key` or `headers` it keeps its own. Its chats follow a set-up, so only `move` gives it another address.
 * Saving also forgets what was learnt, since the server may have changed since.
 */
export async function saveModel(
  model: SavedModel,
  key: string | undefined,
  { move, headers }: { move?: boolean; headers?: Record<string, string> } = {},
): Promise<void> {
  await db.transaction('rw', tables, async () => {
    const [all, { modelId }] = await Promise.all([db.models.toArray(), getSettings()]);
    const before = all.find(({ id }) => id === model.id);
    if (before && before.baseUrl !== model.baseUrl) {
      if (!move) throw new Error(t('This set-up has been changed elsewhere. Look it over, then try again.'));
      const [from, to] = [modelKeyName(before), modelKeyName(model)];
      const rows = await db.keys.where('server').startsWith(from).toArray();
      await db.keys.bulkDelete(rows.map(({ server }) => server));
      await db.keys.bulkPut(rows.map((row) => ({ ...row, server: to + row.server.slice(from.length) })));
    }
    const number = numberFor(model, all);
    await db.models.put({ ...model, ...(number && { number }) });
    if (key !== undefined) await saveKey(modelKeyName(model), key);
    if (headers) {
      await forgetModelHeaders(model.id);
      await db.keys.bulkPut(
        Object.entries(headers).map(([name, key]) => ({ server: headerPrefix(model) + name, key })),
      );
    }
    if (!before && !all.some(({ id }) => id === modelId)) await updateSettings({ modelId: model.id });
  });
}

/** No other set-up takes its place, in its chats or as the default: the user chooses where text goes. */
export async function removeModel(id: string): Promise<void> {
  await db.transaction('rw', tables, async () => {
    const { modelId, summaryModelId } = await getSettings();
    await forgetModelKey(id);
    await forgetModelHeaders(id);
    await db.models.delete(id);
    if (modelId === id) await updateSettings({ modelId: null });
    if (summaryModelId === id) await updateSettings({ summaryModelId: null });
  });
}

/** Only while the row still names the server and model that it was learnt from. */
export async function saveLearned({ id, baseUrl, model }: SavedModel, learned: Learned): Promise<void> {
  await db.models
    .where({ id })
    .filter((saved) => saved.baseUrl === baseUrl && saved.model === model)
    .modify({ learned });
}
