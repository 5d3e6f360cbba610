import { z } from 'zod';
import { t } from '@/lib/words';
import { isBlocked } from '@/permissions/rules';
import { siteLabel, siteOf } from '@/permissions/sites';
import { extensionOrigin, modelFetch } from '@/platform/model-access';
import { markSeen } from '@/platform/panel/finished-runs';
import { showQuote } from '@/platform/reading/show-quote';
import { findLocalServers, listModels, testModel } from '@/providers/probe';
import type { Secrets } from '@/providers/target';
import { Command, type CommandOf } from '@/schema/commands';
import { leftRunningText } from '@/schema/connections/left-running';
import { SEARCH_KEY_ORIGINS } from '@/schema/defaults';
import { deleteChat, enqueue, pinModel, unqueue } from '@/storage/chats/chats';
import { askToPause } from '@/storage/jobs/jobs';
import { saveKey, withoutKeys } from '@/storage/keys';
import {
  forgetModelHeaders,
  forgetModelKey,
  headersOfModel,
  keyOfModel,
  removeModel,
  saveModel,
} from '@/storage/models';
import { getSettings, siteRules } from '@/storage/queries';
import { updateSettings } from '@/storage/settings';
import { explainStorageError } from '@/storage/store';
import { sweepingNewKeys } from '@/storage/sweep';
import { TOOLS } from '@/tools/index';
import { A2A_HANDLERS } from './connections/a2a';
import { MCP_HANDLERS } from './connections/mcp';
import { GRANT_HANDLERS } from './grants';
import type { Handler, Handlers, RunnerOf } from './handler';
import { INSPECTOR_HANDLERS } from './inspector';
import { clientOptions, toolsFor } from './ports';
import { expandRecipe, RECIPE_HANDLERS } from './recipes';
import { returningAccess } from './returning-access';
import { showStates } from './runners';
import { SCHEDULE_HANDLERS } from './schedules/commands';
import { addOpenRouter } from './sign-in';
import { TABLE_HANDLERS } from './table-ports';
import { DATA_HANDLERS } from './user-data';

const HANDLERS: Handlers = {
  ...GRANT_HANDLERS,
  ...TABLE_HANDLERS,
  ...DATA_HANDLERS,
  ...MCP_HANDLERS,
  ...A2A_HANDLERS,
  ...RECIPE_HANDLERS,
  ...SCHEDULE_HANDLERS,
  ...INSPECTOR_HANDLERS,
  async send({ type, modelId, messageId, ...message }, runnerOf) {
    const { chatId, text, attachments } = message;
    const rules = await siteRules();
    for (const attachment of attachments) {
      const site = siteOf(
        attachment.kind === 'selection' ? attachment.url : attachment.kind === 'image' ? (attachment.site ?? '') : '',
      );
      if (site && isBlocked(rules, site))
        throw new Error(
          t('You have blocked {site}. Remove what is attached from it, or unblock it.', { site: siteLabel(site) }),
        );
    }
    await enqueue({ ...message, ...(await expandRecipe(text)) }, modelId, messageId);
    runnerOf(chatId).wake();
  },
  unqueue: ({ id }) => unqueue(id),
  'show-branch': ({ chatId, entryId }, runnerOf) => runnerOf(chatId).showBranch(entryId),
  stop: ({ chatId }, runnerOf) => runnerOf(chatId).stop(),
  continue: ({ chatId }, runnerOf) => runnerOf(chatId).continue(),
  answer: (answer, runnerOf) => runnerOf(answer.chatId).answer(answer),
  undo: ({ chatId, callId }, runnerOf) => runnerOf(chatId).undo(callId),
  'pause-job': async ({ callId }) => askToPause(callId),
  'pick-model': ({ chatId, modelId }) => pinModel(chatId, modelId),
  async 'delete-chat'({ chatId }, runnerOf) {
    const leftRunning = await runnerOf(chatId).remove(() => returningAccess(() => deleteChat(chatId)));
    showStates();
    if (leftRunning) throw new Error(leftRunningText(leftRunning));
  },
  seen: ({ chatId }) => markSeen(chatId).then(showStates),
  'show-quote': ({ url, quote }) => showQuote(url, quote),

  'save-model': ({ model, key, keyOf, headers, move }) =>
    returningAccess(async () => saveModel(model, key ?? (keyOf && (await keyOfModel(keyOf))), { move, headers })),
  'forget-key': ({ id }) => forgetModelKey(id),
  'forget-headers': ({ id }) => forgetModelHeaders(id),
  'remove-model': ({ id }) => returningAccess(() => removeModel(id)),
  'list-models': async ({ server, ...secrets }) =>
    listModels({
      server,
      ...(await secretsFor(secrets)),
      fetch: modelFetch,
      extensionOrigin: extensionOrigin(),
    }),
  'test-model': async ({ model, ...secrets }) => testModel(await clientOptions(model, await secretsFor(secrets))),
  'sign-in-openrouter': addOpenRouter,
  'find-local': () => findLocalServers(modelFetch),

  'update-settings': ({ changes }) => returningAccess(async () => updateSettings(await withoutKeys(changes))),
  'save-search-key': ({ engine, key }) => saveKey(SEARCH_KEY_ORIGINS[engine], key),
  'list-tools': async () =>
    (await toolsFor(await getSettings())).map(({ name, title, level, perMinute, touchesSites = false }) => ({
      name,
      title,
      level,
      perMinute,
      touchesSites,
      connected: !TOOLS.some((tool) => tool.name === name),
    })),
};

const secretsFor = async ({
  key,
  keyOf,
  headers,
  headersOf,
}: Omit<CommandOf<'list-models'>, 'server' | 'type'>): Promise<Secrets> => ({
  key: key ?? (await keyOfModel(keyOf)),
  headers: headers ?? (await headersOfModel(headersOf)),
});

export async function handleCommand(message: unknown, runnerOf: RunnerOf): Promise<unknown> {
  const parsed = Command.safeParse(message);
  if (!parsed.success) throw new Error(z.prettifyError(parsed.error));
  const handler = HANDLERS[parsed.data.type] as Handler<Command['type']>;
  try {
    return await sweepingNewKeys(async () => handler(parsed.data, runnerOf));
  } catch (error) {
    const storageProblem = explainStorageError(error);
    throw storageProblem ? new Error(storageProblem) : error;
  }
}
