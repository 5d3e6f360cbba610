import { expect, test } from 'vitest';
import { SAMPLES } from './samples';
import { assistant, http, mockServer, modelAt, result, user } from './support';

const URL = 'data:image/jpeg;base64,PIXELS';
const [first, second] = ['call00001', 'call00002'].map((id) => ({ id, name: 'tabs', arguments: '{}' }));
const HISTORY = [
  user('Look'),
  assistant({ text: '', calls: [first, second] }),
  { ...result(first), images: [URL] },
  result(second),
];

async function sent(format, refuses = (_) => '') {
  const { settings, answer } = SAMPLES[format];
  const server = await mockServer((post) =>
    refuses(post) ? http(400, { error: { message: refuses(post) } }) : answer,
  );
  const model = modelAt(server, format === 'chat' ? {} : settings);
  const { reply } = await model.ask(HISTORY);
  const { messages, input } = server.posts.at(-1).body;
  return { reply, turns: messages ?? input, quirks: model.saved.learned?.quirks };
}

test.each([
  [
    'chat',
    [{ role: 'tool' }, { role: 'tool' }, { role: 'user', content: [{ type: 'text' }, { image_url: { url: URL } }] }],
  ],
  ['ollama', [{ role: 'tool' }, { role: 'tool' }, { role: 'user', images: ['PIXELS'] }]],
  [
    'responses',
    [{ output: [{ type: 'input_text' }, { type: 'input_image', image_url: URL }] }, { output: expect.any(String) }],
  ],
  [
    'messages',
    [
      {
        content: [
          { content: [{ type: 'text' }, { source: { media_type: 'image/jpeg', data: 'PIXELS' } }] },
          { type: 'tool_result' },
        ],
      },
    ],
  ],
])('%s carries a result’s picture without parting the results of a step', async (format, end) => {
  expect((await sent(format)).turns.slice(-end.length)).toMatchObject(end);
});

test('a server that refuses the user after a tool gets a reply between them', async () => {
  const { turns } = await sent('chat', ({ body }) =>
    body.messages.at(-2).role === 'tool' ? "Unexpected role 'user' after role 'tool'" : '',
  );
  expect(turns.slice(-3).map(({ role }) => role)).toEqual(['tool', 'assistant', 'user']);
  expect(JSON.stringify(turns.at(-1))).toContain(URL);
});

test('a server that takes no image in a result gets it after the results', async () => {
  const { turns, quirks } = await sent('responses', ({ body }) =>
    body.input.some(({ output }) => Array.isArray(output)) ? 'Image input is not supported here' : '',
  );
  expect(turns.at(-1)).toMatchObject({ role: 'user', content: [{}, { image_url: URL }] });
  expect(quirks).not.toContain('no_images');
});

test.each(Object.keys(SAMPLES))('in %s a model that takes no images is told so, and answers', async (format) => {
  const { reply, turns } = await sent(format, ({ text }) =>
    text.includes('PIXELS') ? 'This model does not support images' : '',
  );
  expect(reply).toMatchObject({ text: 'Warm', blind: true });
  expect(JSON.stringify(turns)).toContain('The picture was not sent');
});
