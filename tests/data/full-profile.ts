import { findChats } from '@/storage/chat-search';
import { storeDocument } from '@/storage/chats';
import { storeFile } from '@/storage/queries';
import { CHAT, harness, testTool } from '@/tests/agent/harness';
import { calls, fails, says } from '@/tests/support/scripted-model';
import { remember } from '@/tools/remember';
import { addTable } from './support';

/** Fills every table, and writes every type of entry, through the real loop. The chat ends on an open approval. */
export async function fullProfile() {
  const tally = testTool('tally', { run: (_input, { keep }) => keep({ view: { total: 3 } }).then(() => 'kept') });
  const app = await harness({
    tools: [remember, tally],
    settings: { readPublicPages: false, limits: { steps: 30, tokens: 100_000, dollars: 1 } },
    pages: { 'https://shop.test/': '->https://lamps.test/', 'https://lamps.test/': 'The lamp costs 40 euros.' },
    script: [
      calls('remember', { text: 'Prefers metric units' }),
      says('Noted.'),
      calls('read_page', { url: 'https://shop.test/' }),
      calls('tally', { text: '' }),
      says('It costs 40 euros.'),
      fails(401, 'Invalid key'),
      says('Your budget is 50 euros.'),
      fails(400, 'context_length_exceeded'),
      says('The user wants a lamp.'),
      calls('read_page', { url: 'https://reviews.test/' }),
    ],
  });
  await app.send('Remember that I prefer metric units');
  await app.send('How much is the lamp at https://shop.test/ ?');
  await app.answer('always');
  await app.answer('chat');

  const file = { id: 'notesFile', name: 'notes.txt' };
  await storeFile({ ...file, chatId: CHAT, blob: new Blob(['Budget: 50 €'], { type: 'text/plain' }) });
  const document = { url: 'attachment:notesFile', title: file.name, text: 'Budget: 50 €', links: [], notes: [] };
  await storeDocument(file.id, CHAT, document);
  await app.send('And my budget?', { attachments: [{ kind: 'file', ...file }] });
  await app.continue();
  await app.send('Find reviews');
  await app.send('Then thank the shop');
  app.model.expectFinished();

  await addTable('prices', [
    ['Lamp', 40],
    ['Ampoule à vis', 2.5],
    ['Shade', null],
  ]);
  await findChats('lamp', 1);
  return app;
}
