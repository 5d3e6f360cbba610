import { z } from 'zod';
import { TABLE_PARTS } from '@/background/table-ports';
import { boundTables } from '@/platform/tables/client';
import { ToolError } from '@/schema/tool-error';
import { harness, testTool } from '@/tests/agent/harness';
import { calls } from '@/tests/support/scripted-model';
import { attach, openSql } from '@/tests/tables/support';
import { forEach } from '@/tools/for-each';
import { queryDatabase } from '@/tools/tables/query-database';

const sql = await openSql();

export const SEND = { tool: 'send', args: { text: '{name}' } };
export const job = (more = {}) => calls('for_each', { sql: 'SELECT name FROM people', steps: [SEND], ...more });

/** The real loop and SQLite, with a tool that sends each text to crm.test and fails as that text says. */
export async function office(names: string[], options: Parameters<typeof harness>[0] = {}) {
  const sent: string[] = [];
  const hooks = { onSend(_text: string) {} };
  const siteFor = (text: string) => (text === 'Elsewhere' ? 'https://other.test' : 'https://crm.test');
  const send = testTool('send', {
    input: z.strictObject({ text: z.string().min(1) }),
    level: 'dangerous',
    replay: 'never',
    perMinute: 2,
    reach: ({ text }) => ({ site: siteFor(text), sends: { to: [siteFor(text)], text } }),
    async run({ text }) {
      sent.push(text);
      await hooks.onSend(text);
      if (text.startsWith('Bad')) throw new ToolError('form_refused', 'No.', { forUser: `${text} is taken.` });
      if (text === 'Lost') throw new ToolError('outcome_unknown', 'The line went dead.');
      return { id: sent.length };
    },
  });
  const app = await harness({
    tools: [forEach, queryDatabase, send],
    bind: (permit) => ({ tables: boundTables(permit, { ...TABLE_PARTS, runQuery: sql.query }) }),
    ...options,
  });
  await attach('people.csv', ['name,age', ...names.map((name, index) => `"${name}",${20 + index}`)].join('\n'));
  return {
    ...app,
    sent,
    hooks,
    rows: sql.rows,
    statuses: async (table = 'job') => (await sql.rows(`SELECT job_status FROM ${table}`)).flat(),
    outcome: async () => (await app.ofType('result')).at(-1)?.envelope,
    async approved(choice: 'once' | 'first' = 'once') {
      await app.send('Enter them');
      await app.answer(choice);
    },
  };
}
