import { Dexie } from 'dexie';
import { storageFaultText } from '@/schema/data/storage-fault';
import type { SavedModel } from '@/schema/model';
import type { StorePort } from '@/schema/ports';
import { cached } from './cached';
import { pinnedModelId } from './chats/chats';
import { openJournal } from './chats/journal';
import { keep, markUndone } from './chats/kept';
import { db } from './database';
import { addGrants } from './grants';
import { knownRules } from './lookups';
import { chatGrants, getKept, getSettings, queuedMessages, savedModels, unfinishedChats } from './queries';
import { rateCounter } from './rates';

const settings = cached(db.settings, getSettings);
const models = cached(db.models, savedModels);
const grants = cached(db.chatGrants, () => chatGrants());

const model = async (id: string | null): Promise<SavedModel | undefined> =>
  (await models()).find((each) => each.id === id);

export const explainStorageError = (error: unknown): string | undefined =>
  error instanceof Dexie.DexieError ? storageFaultText(error) : undefined;

export const createStore = (onStateChange: () => void): StorePort => ({
  openJournal: (chatId) => openJournal(chatId, onStateChange),
  unfinishedChats: async () => (await unfinishedChats()).map(({ id }) => id),
  queued: queuedMessages,
  settings,
  chatModel: async (chatId) => model(await pinnedModelId(chatId)),
  model,
  rules: knownRules,
  chatGrants: async (chatId) => (await grants()).filter((grant) => grant.chatId === chatId),
  addGrants,
  keep,
  kept: getKept,
  markUndone,
  takeRate: rateCounter(),
  explain: explainStorageError,
});
