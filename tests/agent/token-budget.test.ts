import { expect, test } from 'vitest';
import { memoryLookup } from '@/background/user-data';
import { BUDGET, dialogServer, FORMATS, QUESTION } from '@/bench/tokens/dialog';
import { imitatedServices } from '@/tests/support/services';
import { TOOLS } from '@/tools';
import { readPage } from '@/tools/reading/read-page';
import { harness } from './harness';

const { hosts } = imitatedServices();
const http = {
  async request(url) {
    const response = await hosts[url.host](new Request(url));
    return { status: response.status, headers: response.headers, text: await response.text() };
  },
};

test.for(FORMATS)(
  'with every built-in tool on, the weather dialog keeps to its budget: $format',
  async ({ provider }) => {
    const app = await harness({
      // The harness brings read_page and a tool of its own.
      tools: TOOLS.filter((tool) => tool !== readPage),
      settings: { toolsOff: ['echo'] },
      model: { provider },
      bind: () => ({ http }),
      browser: { lookups: { memory: memoryLookup, tables: { all: async () => [] } } },
    });
    const server = dialogServer();
    app.servers['model.test'] = server.handler;
    app.tabs.set(1_234_567_890, { id: 1_234_567_890, url: 'https://www.example.com/', title: 'A page' });
    await app.send(QUESTION, { tab: 1_234_567_890 });

    const { tools, first, dialog } = server.tokens();
    expect(tools).toBe(TOOLS.length);
    expect(first).toBeLessThanOrEqual(BUDGET.first);
    expect(dialog).toBeLessThanOrEqual(BUDGET.dialog);
  },
);
