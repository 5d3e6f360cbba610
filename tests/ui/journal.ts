import type { Entry } from '@/schema/journal/entries';
import { TOOLS } from '@/tools';
import { turnsOf } from '@/ui/panel/derive/history';
import type { Turn } from '@/ui/panel/derive/turns';

export const journal = (...facts: object[]) =>
  facts.map((fact, index) => ({
    id: `e${index + 1}`,
    chatId: 'chat',
    parentId: index ? `e${index}` : null,
    seq: index + 1,
    time: 0,
    ...fact,
  })) as Entry[];

export const turnOf = (...facts: object[]) => turnsOf(journal(...facts)).at(-1) as Turn;

export const user = (text = 'Hello', attachments: object[] = []) => ({
  type: 'user',
  text,
  attachments,
  localTime: '',
  language: 'en',
});

export const request = { type: 'request', purpose: 'answer', attempt: 1 };

export const assistant = (fields: object = {}) => ({ type: 'assistant', text: '', calls: [], ...fields });

export const end = (outcome = 'done') => ({ type: 'end', outcome });

export const result = (name: string, output: unknown, fields: object = {}, toolCallId = 'a') => ({
  type: 'result',
  envelope: { toolCallId, name, ok: true, result: output },
  line: { lead: `Did ${name}` },
  look: TOOLS.find((tool) => tool.name === name)?.look,
  sources: [],
  links: [],
  exchanges: [],
  ...fields,
});

export const failed = (toolCallId = 'a') =>
  result('tool', null, {
    envelope: { toolCallId, name: 'tool', ok: false, error: { code: 'tool_failed', message: 'No.', retryable: false } },
  });

export const pageRead = (url: string, text: string, links: string[] = []) =>
  result(
    'read_page',
    { url, title: 'Title', text, part: 1, parts: 1 },
    { sources: [{ id: url, label: url, private: false }], links },
  );
