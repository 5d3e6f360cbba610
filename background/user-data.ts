import { cutShort } from '@/agent/calls/cut-short';
import { t } from '@/lib/words';
import { isBlocked } from '@/permissions/rules';
import type { DATA_COMMANDS } from '@/schema/data/commands';
import type { Memory, MemoryLookup } from '@/schema/data/memory';
import { PAST_CHATS, shortId } from '@/schema/names';
import type { Permit } from '@/schema/ports';
import { OUT_OF_REACH } from '@/schema/tool-error';
import { withHandedOver } from '@/storage/backup/hand-over';
import { previewBackup, type Runtime, restoreBackup } from '@/storage/backup/restore';
import { chatsWithQueue, renameChat } from '@/storage/chats/chats';
import { findChats, searchMessages } from '@/storage/chats/search';
import { knownMemories } from '@/storage/lookups';
import { deleteMemory, saveMemory } from '@/storage/memory/memories';
import { allMemories } from '@/storage/memory/queries';
import { unfinishedChats } from '@/storage/queries';
import { sweep } from '@/storage/sweep';
import { TOOLS } from '@/tools/index';
import { fittingMemories } from '@/tools/remember';
import type { HandlersOf, RunnerOf } from './handler';

export const memoryLookup: MemoryLookup = { all: knownMemories };

export const bindMemory = (permit: Permit): Memory => ({
  async searchChats(query, limit) {
    if (permit.reach.site !== PAST_CHATS) throw OUT_OF_REACH;
    return searchMessages(query, limit, permit);
  },
  async save(text) {
    if (!permit.reach.savesMemory) throw OUT_OF_REACH;
    // Under the call's id, so that a call that is repeated after the worker's death finds its own memory.
    const id = await saveMemory(permit.callId, text);
    return { id, known: id !== permit.callId };
  },
  async forget(id) {
    if (!permit.reach.savesMemory) throw OUT_OF_REACH;
    await deleteMemory(id).then(sweep);
  },
});

const runtimeOf = (runnerOf: RunnerOf): Runtime => ({
  isBlocked,
  endRun: (path, ending) => cutShort(path, TOOLS, ending),
  async holding(chatIds, action) {
    try {
      await chatIds.reduce((inner, id) => () => runnerOf(id).retire(inner), action)();
    } finally {
      // A message that was sent meanwhile is still to be answered.
      const due = new Set([...(await chatsWithQueue()), ...(await unfinishedChats()).map(({ id }) => id)]);
      for (const id of chatIds) if (due.has(id)) runnerOf(id).wake();
    }
  },
});

export const DATA_HANDLERS: HandlersOf<typeof DATA_COMMANDS> = {
  async 'save-memory'({ id: edited, text, createdAt }) {
    const id = edited ?? shortId();
    if ((await saveMemory(id, text, createdAt)) !== id) throw new Error(t('Another memory already says that.'));
    if (edited) await sweep();
  },
  'delete-memory': ({ id }) => deleteMemory(id).then(sweep),
  async 'list-left-out-memories'() {
    const memories = await allMemories();
    const fitting = new Set(fittingMemories(memories));
    return memories.filter((memory) => !fitting.has(memory)).map(({ id }) => id);
  },
  'search-chats': ({ query, limit }) => findChats(query, limit),
  'rename-chat': ({ chatId, title }) => renameChat(chatId, title),
  'preview-backup': () => withHandedOver((file) => previewBackup(file, isBlocked)),
  'restore-backup': ({ confirmed }, runnerOf) =>
    withHandedOver((file) => restoreBackup(file, confirmed, runtimeOf(runnerOf))).then(sweep),
};
