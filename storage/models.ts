import type { Learned, SavedModel } from '@/schema/model';
import { db } from './database';
import { saveKey } from './keys';
import { getSettings } from './queries';
import { updateSettings } from './settings';

const tables = [db.models, db.keys, db.settings];

async function dropKeyIfUnused(baseUrl: string): Promise<void> {
  if (!(await db.models.toArray()).some((model) => model.baseUrl === baseUrl)) await saveKey(baseUrl, '');
}

/** Saving also forgets what was learnt, since the server may have changed since. */
export async function saveModel(model: SavedModel, key: string | undefined): Promise<void> {
  await db.transaction('rw', tables, async () => {
    const before = await db.models.get(model.id);
    await db.models.put(model);
    if (key !== undefined) await saveKey(model.baseUrl, key);
    if (before) await dropKeyIfUnused(before.baseUrl);
    await updateSettings({ modelId: model.id });
  });
}

export async function removeModel(id: string): Promise<void> {
  await db.transaction('rw', tables, async () => {
    const [model, { modelId, summaryModelId }] = await Promise.all([db.models.get(id), getSettings()]);
    if (!model) return;
    await db.models.delete(id);
    await dropKeyIfUnused(model.baseUrl);
    if (modelId === id) await updateSettings({ modelId: (await db.models.toCollection().first())?.id ?? null });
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
