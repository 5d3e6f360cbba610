import { LOGIN } from './application';

export const REPOSITORY = `${LOGIN.name}/till`;
export const CONFIG = `[server]
port = 8080
timeout = 30

[printer]
paper = "80mm"
retries = 3
`;
export const RELEASE_PLAN = `## Plan

We ship on **Friday**, after the stock count.

- [x] Freeze the prices
- [ ] Print the new labels`;

const LABELS = { bug: '#d73a4a', question: '#cc7700', feature: '#0075ca', urgent: '#880088' };
const ISSUES = [
  ['Receipt shows the wrong date', 'Since Monday the receipt has an error: it prints the day before.'],
  ['Export of the daily totals', 'How do I get the daily totals as a file?'],
  ['Refund closes the program', 'A refund of two items ends in an error, and the window closes.'],
  ['Second cash drawer', 'Can one till work with two drawers?'],
  ['Scanner skips a digit', 'Long barcodes give an error, because the last digit is lost.'],
  ['Dark theme', 'The screen is too bright in the evening.'],
  ['Release 2.4', RELEASE_PLAN],
  ['Rounding of discounts', 'Three for two is off by a cent.'],
  ['Slow start', 'It takes a minute to start while the Zebra printer is off.'],
  ['Gift cards', 'Customers ask for gift cards.'],
];
const ON_THE_BOARD = [6, 8, 10];

/** Projects have no API, so the board is made through the forms. */
async function fillBoard(url: string) {
  const cookies = new Map<string, string>();
  async function send(path: string, fields?: Record<string, string>) {
    const reply = await fetch(url + path, {
      method: fields ? 'POST' : 'GET',
      body: fields && new URLSearchParams({ ...fields, _csrf: cookies.get('_csrf') ?? '' }),
      headers: { cookie: [...cookies].map((pair) => pair.join('=')).join('; ') },
      redirect: 'manual',
    });
    if (reply.status >= 400) throw new Error(`Gitea answered ${reply.status} at ${path}.`);
    for (const cookie of reply.headers.getSetCookie()) cookies.set(...(cookie.split(/[=;]/, 2) as [string, string]));
  }
  await send('/user/login', { user_name: LOGIN.name, password: LOGIN.password });
  await send(`/${REPOSITORY}/projects/new`);
  await send(`/${REPOSITORY}/projects/new`, { title: 'Spring', template_type: '1' });
  await send(`/${REPOSITORY}/issues/projects?issue_ids=${ON_THE_BOARD}`, { id: '1' });
}

export async function fillGitea(url: string) {
  async function post(path: string, body: object) {
    const reply = await fetch(`${url}/api/v1/${path}`, {
      method: 'POST',
      headers: {
        authorization: `Basic ${btoa(`${LOGIN.name}:${LOGIN.password}`)}`,
        'content-type': 'application/json',
      },
      body: JSON.stringify(body),
    });
    if (!reply.ok) throw new Error(`Gitea answered ${reply.status} at ${path}: ${await reply.text()}`);
  }
  const repository = `repos/${REPOSITORY}`;
  await post('user/repos', { name: 'till', auto_init: true, readme: 'Default', default_branch: 'main' });
  await post(`${repository}/contents/config.toml`, { content: btoa(CONFIG) });
  await post(`${repository}/milestones`, { title: 'Version 2.4' });
  for (const [name, color] of Object.entries(LABELS)) await post(`${repository}/labels`, { name, color });
  for (const [title, body] of ISSUES) await post(`${repository}/issues`, { title, body });
  await fillBoard(url);
}
