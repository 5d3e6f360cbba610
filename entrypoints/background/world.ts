import type { World } from '@/agent/run';
import { createBrowserPort } from '@/platform/browser-port';
import { sleep } from '@/platform/lifetime';
import { explainingAccess, extensionOrigin, modelFetch } from '@/platform/model-access';
import { createModelClient } from '@/providers/client';
import type { SavedModel } from '@/schema/model';
import { storeDocument, storedDocument } from '@/storage/chats';
import { keyFor } from '@/storage/keys';
import { saveLearned } from '@/storage/models';
import { getFile } from '@/storage/queries';
import { createStore } from '@/storage/store';
import { TOOLS } from '@/tools/index';

export async function clientOptions(
  saved: SavedModel,
  typedKey?: string,
): Promise<Parameters<typeof createModelClient>[0]> {
  const key = typedKey ?? (await keyFor(saved.baseUrl));
  return {
    saved,
    key,
    fetch: modelFetch,
    extensionOrigin: extensionOrigin(),
    learn: (learned) => saveLearned(saved, learned),
  };
}

export const createWorld = (onStateChange: () => void): World => ({
  tools: TOOLS,
  store: createStore(onStateChange),
  browser: createBrowserPort({ keyFor, getFile, storedDocument, storeDocument }),
  connect: async (saved) => explainingAccess(createModelClient(await clientOptions(saved)), saved.baseUrl),
  now: Date.now,
  sleep,
});
