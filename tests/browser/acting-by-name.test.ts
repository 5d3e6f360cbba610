// The test plays the model. What counts is what the pages and their servers received.
import { expect, test } from 'vitest';
import { allow, converse } from '@/tests/acting/conversation';
import { controlsIn, refOf } from '@/tests/acting/support';
import { describeInBrowsers } from '@/tests/support/browser';
import { html } from '@/tests/support/network';
import { sitesOf } from '@/tests/support/sites';

const MENU = ['Home', 'Orders', 'People', 'Help'].map((name) => `<a href="/${name}">${name}</a>`).join(' ');
const form = (error = '') => `${MENU}<form method="post" action="/new">
  <div>${error && `<ul class="errorlist"><li>${error}</li></ul>`}<label>Name: <input name="name" required></label></div>
  <label>Day <input type="date" name="day" min="2026-01-01"></label><button>Save</button></form>`;

async function office(request: Request) {
  const { pathname } = new URL(request.url);
  const posted = request.method === 'POST' ? await request.text() : '';
  if (pathname !== '/new')
    return html(`${MENU}<h1>${pathname}</h1><a href="/new">Add</a><button>Save</button>`)(request);
  return html(!posted ? form() : posted.includes('Ada') ? form('That name is taken.') : `${MENU}<p>Added.</p>`)(
    request,
  );
}

describeInBrowsers('acting by name', (app) => {
  const { cards } = sitesOf(app);
  const posts = () => app.network.requests('a.test').flatMap(({ body }) => body || []);

  async function onA(page: Parameters<typeof app.network.mount>[0][string], tools = ['read_page', 'act_on_page']) {
    app.network.mount({ 'a.test': page, 'b.test': html('<input aria-label="Name">') });
    await allow(app, 'http://a.test', tools);
    await app.openTab('http://a.test/');
    await app.panel.waitForText('a.test');
    return converse(app);
  }
  async function answered<Result>(pending: Promise<Result>, choice: 'Deny' | 'Allow once') {
    await app.panel.answer(choice);
    return pending;
  }

  test('one call follows a link, fills the next page and submits it, on one card; a known menu is not listed again', async () => {
    const chat = await onA(office);
    const first = await chat.controls();
    const pending = chat.act(
      { do: 'click', name: 'Add' },
      { do: 'type', name: 'Name', value: 'Grace' },
      { do: 'click', name: 'Save' },
    );
    await app.panel.waitFor('Allow once');
    expect(await app.panel.text('[aria-label=Approval]')).toMatch(/Name:.*Grace.*Click “Save”\s+http:\/\/a.test\/new/s);
    const { result } = await answered(pending, 'Allow once');
    expect(result.done).toEqual(['Add: clicked', 'Name: holds "Grace"', 'Save: clicked']);
    expect(result.changed).toMatch(/\(Same links as before: 1-4\)\nAdded\.$/);
    expect([posts(), await cards()]).toEqual([['name=Grace&day='], 1]);
    expect((await chat.act({ do: 'click', ref: refOf(first, 'People') })).result.changed).toContain('# /People');
    expect((await chat.act({ do: 'click', ref: refOf(first, 'Save') })).error.code).toBe('stale_ref');
    await chat.end();
  });

  test.each([
    ['is as its card showed it needs no other', '5', 1],
    ['holds another value asks again', '500', 2],
  ])('after its own choice reloads the page, a form that %s', async (_, later, count) => {
    let loads = 0;
    const chat = await onA((request) =>
      html(`<select aria-label="Label" onchange="location.reload()"><option>none<option>bug</select>
        <form method="post"><input type="hidden" name="fee" value="${request.url.endsWith('/') && loads++ ? later : 5}">
        <textarea name="text" aria-label="Text"></textarea><button>Send</button></form>`)(request),
    );
    const pending = chat.act(
      { do: 'select', name: 'Label', value: 'bug' },
      { do: 'type', name: 'Text', value: 'Thanks' },
      { do: 'click', name: 'Send' },
    );
    await app.panel.answer('Allow once');
    if (count > 1) await app.panel.answer('Allow once');
    await pending;
    expect([posts(), await cards()]).toEqual([[`fee=${later}&text=Thanks`], count]);
    await chat.end();
  });

  test('a form that the browser or the server refuses is a failure that names the field', async () => {
    const chat = await onA(office);
    const save = { do: 'click', name: 'Save' } as const;
    const day = (value: string) => ({ do: 'type', name: 'Day', value }) as const;
    const early = await answered(chat.act({ do: 'click', name: 'Add' }, day('2025-01-01'), save), 'Allow once');
    expect(early.error).toMatchObject({
      code: 'form_refused',
      message: expect.stringMatching(/"Name: .*"Day: .*2026/),
    });
    expect(posts()).toEqual([]);
    const taken = await answered(
      chat.act(day('2026-02-01'), { do: 'type', name: 'Name', value: 'Ada' }, save),
      'Allow once',
    );
    expect(taken.error).toMatchObject({
      code: 'form_refused',
      message: expect.stringContaining('"Name: That name is taken."'),
    });
    expect((await app.entries()).findLast(({ type }) => type === 'result')).toMatchObject({
      line: { subject: '3 actions' },
      forUser: 'The page refused the form: Name: That name is taken.',
    });
    await chat.end();
  });

  test('a name that fits none or several lists the candidates, and one that comes late is waited for', async () => {
    const chat = await onA(
      html(`<ul><li>Lamp <span>Open</span></li><li>Desk <span>Open</span></li></ul><button aria-expanded="false">Show details</button>
      <script>document.querySelector('ul').addEventListener('click', (event) => fetch('/' + event.target.parentNode.firstChild.data));
      document.querySelector('button').onclick = () => setTimeout(() => document.body.insertAdjacentHTML('beforeend', '<input aria-label="Note">'), 1200);</script>`),
    );
    expect((await chat.act({ do: 'click', name: 'Details' })).error.message).toMatch(
      /Candidates:\n\[\d+\] button "Show details"/,
    );
    const { error } = await chat.act({ do: 'click', name: 'Open' });
    const desk = controlsIn(error.message).find(({ rest }) => rest.includes('Desk'));
    await answered(chat.act({ do: 'click', ref: desk?.ref }), 'Allow once');
    expect(app.network.requests('a.test').map(({ url }) => url)).toContain('http://a.test/Desk');
    const late = await chat.act({ do: 'click', name: 'Show details' }, { do: 'type', name: 'Note', value: 'Hi' });
    expect(late.result.done.at(-1)).toBe('Note: holds "Hi"');
    await chat.end();
  });

  test('a name tells nothing of a site that is not allowed, and a page on another site asks before it is typed into', async () => {
    const chat = await onA(html('<button>Secret plan</button><a href="/away">Away</a>'), []);
    const guess = await answered(chat.act({ do: 'click', name: 'Secret' }), 'Deny');
    expect([guess.error.code, JSON.stringify(guess).includes('plan')]).toEqual(['denied', false]);

    await app.grantHosts(['http://b.test/*']);
    app.network.mount({ 'a.test': () => Response.redirect('http://b.test/') });
    const pending = chat.act({ do: 'click', name: 'Away' }, { do: 'type', name: 'Name', value: 'Ada' });
    await app.panel.answer('Allow once');
    await app.panel.waitForText('Not yet allowed on b.test');
    expect((await answered(pending, 'Deny')).error.message).toContain('Done before it: Away: clicked');
    await chat.end();
  });

  test('a double click in a list box lands on its chosen option, and a menu of commands needs no value', async () => {
    const chat = await onA(
      html(`<select multiple aria-label="Tags" ondblclick="out.append('Moved ' + event.target.value + event.target.tagName)"><option>In<option>Out</select>
      <div aria-label="More" role="button" style="width:40px;height:20px" onclick="menu.hidden = !menu.hidden">
        <div id="menu" hidden><div role="menuitem" onclick="out.append(' In order')">Sort</div></div></div><p id="out"></p>`),
    );
    const moved = await chat.act({ do: 'select', name: 'Tags', value: 'Out' }, { do: 'double_click', name: 'Tags' });
    expect(moved.result.changed).toContain('Moved OutOPTION');
    const { result } = await answered(chat.act({ do: 'select', name: 'More', value: 'Sort' }), 'Allow once');
    expect([result.done[0], result.changed]).toEqual([
      expect.stringContaining('used "Sort"'),
      expect.stringContaining('In order'),
    ]);
    await chat.end();
  });

  test('where reading is allowed, scrolling asks nothing and reports every row that passed', async () => {
    const chat = await onA(
      html(`<div id="list" style="height:200px;overflow:auto"><div style="height:2000px"><p style="position:sticky;top:0">From 0</p></div></div>
      <script>list.onscroll = () => { list.querySelector('p').textContent = 'From ' + list.scrollTop; };</script>`),
      ['read_page'],
    );
    const { result } = await chat.act(...Array(3).fill({ do: 'scroll', value: 'down' }));
    expect(result.changed.match(/^From \d+/gm)).toEqual(['From 180', 'From 360', 'From 540']);
    expect(await cards()).toBe(0);
    await chat.end();
  });
});
