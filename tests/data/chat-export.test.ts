import fc from 'fast-check';
import { marked } from 'marked';
import { expect, test } from 'vitest';
import { db } from '@/storage/database';
import { saveKey } from '@/storage/keys';
import { chatToExport } from '@/storage/memory/queries';
import { CHAT, harness } from '@/tests/agent/harness';
import { calls, says } from '@/tests/support/scripted-model';
import { chatAsMarkdown } from '@/ui/panel/past-chats/export';

test('a chat is exported with its Markdown, its calls and no key', async () => {
  const answer =
    '# Lamps\n\n- **Two** [shops](https://a.test/ "quoted")\n\n  ```html\n  <img src="x">\n  ```\n\n`a<b>`';
  const app = await harness({ script: [calls('echo', { text: '' }), says(answer)] });
  await app.send('Is 2*3*4 tvly-Zq81mVt0a?\nSay so.');
  await saveKey('https://api.tavily.com', 'tvly-Zq81mVt0a');

  const exported = chatAsMarkdown(await chatToExport(await db.chats.get(CHAT)));
  expect(exported.replace(/\(\w{3} 2027.*\)/, '(then)').split('\n\n')).toEqual([
    '# Is 2\\*3\\*4 \\[key removed]? Say so.',
    '## You (then)',
    'Is 2\\*3\\*4 \\[key removed]?\\\nSay so.',
    '## Sidehand',
    '*echo*',
    ...`##${answer}\n`.split('\n\n'),
  ]);
});

const PIECES = [
  ...['![a](https://b.test/p)', '![a][r]', '![r]', '[r]: https://b.test/p', '[a](javascript:x)', '[r]: javascript:x'],
  ...[
    '<img src=https://b.test/p>',
    '<script>',
    '<!--',
    '-->',
    '<div>',
    '<javascript:x>',
    '[a](https://b.test/)',
    '[r]',
  ],
  ...[
    '```',
    '~~~',
    '`',
    '\\',
    '!',
    '[',
    ']',
    '\n',
    '\n\n',
    '    ',
    '> ',
    '- ',
    '| a |\n|-|\n| ',
    '|',
    '*',
    '&lt;',
    ' ',
  ],
];

test('nothing that a page, a model or the user wrote becomes an image, HTML or a script link in a viewer', () => {
  const written = fc.array(fc.constantFrom(...PIECES), { maxLength: 8 }).map((pieces) => pieces.join(''));
  fc.assert(
    fc.property(written, written, written, (title, first, second) => {
      const path = [
        { type: 'user', text: first, localTime: 'now', attachments: [{ kind: 'file', id: 'f', name: title }] },
        { type: 'assistant', text: first, calls: [] },
        { type: 'result', envelope: { ok: true }, line: { lead: 'Read', subject: title } },
        { type: 'assistant', text: second, calls: [] },
      ];
      const html = marked.parse(chatAsMarkdown({ title, path }), { async: false });
      expect(html).not.toMatch(/<(?:img|script|div|!--)|href="javascript/);
    }),
    { seed: 1, numRuns: 500 },
  );
});
