import { specOf } from '@/agent/model/setup';
import type { INSPECTOR_COMMANDS } from '@/schema/inspector';
import { getSettings } from '@/storage/queries';
import type { HandlersOf } from './handler';
import { exportRun, inspectRequest } from './inspected-run';
import { toolsFor } from './ports';

export const INSPECTOR_HANDLERS: HandlersOf<typeof INSPECTOR_COMMANDS> = {
  'inspect-request': ({ chatId, entryId }) => inspectRequest(chatId, entryId),
  'export-run': ({ chatId, entryIds }) => exportRun(chatId, entryIds),
  async 'describe-tools'() {
    const settings = await getSettings();
    // A specialist's tools are not offered to the model, but can be called by hand.
    const tools = (await toolsFor(settings)).filter(({ name }) => !settings.toolsOff.includes(name));
    return tools.map(specOf);
  },
};
