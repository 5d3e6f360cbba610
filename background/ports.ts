import pLimit from 'p-limit';
import type { Ports } from '@/agent/run';
import { bindActing } from '@/platform/acting/client';
import { actingLookup } from '@/platform/acting/lookup';
import { bindMail } from '@/platform/acting/mail';
import { deviceClient } from '@/platform/device-model';
import { guardedHttp } from '@/platform/guarded-http';
import { hasAccess } from '@/platform/host-permissions';
import { sleep } from '@/platform/lifetime';
import { explainingAccess, extensionOrigin, modelFetch } from '@/platform/model-access';
import { bindPages } from '@/platform/reading/client';
import { spareTab, tabWithDocument } from '@/platform/tabs';
import { createModelClient } from '@/providers/client';
import type { Secrets } from '@/providers/target';
import { DEVICE_PROVIDER } from '@/schema/device';
import type { SavedModel } from '@/schema/model';
import { headerPrefix, modelKeyName } from '@/schema/model-names';
import { storeDocument, storedDocument } from '@/storage/chats/chats';
import { takeRefs } from '@/storage/chats/refs';
import { jobStore } from '@/storage/jobs/jobs';
import { keyFor, keysUnder } from '@/storage/keys';
import { saveLearned } from '@/storage/models';
import { getFile } from '@/storage/queries';
import { createStore } from '@/storage/store';
import { nameFor } from '@/tables/fit';
import { TOOLS } from '@/tools/index';
import { toolbox } from '@/tools/toolbox';
import { bindA2a, delegates } from './connections/a2a';
import { bindMcp, toolServers } from './connections/mcp';
import { FILE_SHELF } from './file-shelf';
import type { RunnerOf } from './handler';
import { bindSchedules } from './schedules/commands';
import { bindTables, tableLookup } from './table-ports';
import { bindMemory, memoryLookup } from './user-data';

export async function clientOptions(
  saved: SavedModel,
  typed?: Secrets,
): Promise<Parameters<typeof createModelClient>[0]> {
  const secrets = typed ?? { key: await keyFor(modelKeyName(saved)), headers: await keysUnder(headerPrefix(saved)) };
  return {
    saved,
    ...secrets,
    fetch: modelFetch,
    extensionOrigin: extensionOrigin(),
    learn: (learned) => saveLearned(saved, learned),
  };
}

const connect: Ports['connect'] = async (saved) => {
  const options = await clientOptions(saved);
  return saved.provider === DEVICE_PROVIDER
    ? deviceClient(saved, (fetch) => createModelClient({ ...options, fetch }))
    : explainingAccess(createModelClient(options), saved.baseUrl);
};

export const toolsFor: Ports['toolsFor'] = async (settings, role) =>
  toolbox({ builtIn: TOOLS, servers: await toolServers(), remotes: await delegates() }, settings, role);

export const createPorts = (onStateChange: () => void, runnerOf: RunnerOf): Ports => ({
  builtInTools: TOOLS,
  toolsFor,
  store: createStore(onStateChange),
  jobs: jobStore(nameFor),
  browser: {
    language: navigator.language,
    tab: tabWithDocument,
    spareTab,
    hasAccess,
    lookups: { acting: actingLookup(FILE_SHELF), tables: tableLookup, memory: memoryLookup },
    bind: (permit) => ({
      http: guardedHttp(permit, keyFor),
      pages: bindPages(permit, { getFile, storedDocument, storeDocument, takeRefs }),
      acting: bindActing(permit, takeRefs, FILE_SHELF),
      mail: bindMail(permit),
      tables: bindTables(permit),
      memory: bindMemory(permit),
      schedules: bindSchedules(permit, runnerOf),
      mcp: bindMcp(permit),
      a2a: bindA2a(permit),
    }),
  },
  connect,
  oneAtATime: pLimit(1),
  now: Date.now,
  sleep,
});
