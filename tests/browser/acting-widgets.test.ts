// The script that runs in a page, on grids, boards and lists, in a browser without the extension.
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { chosenBrowsers } from '@/scripts/browsers';
import { appPage, controlsIn, refOf, showPage } from '@/tests/acting/support';
import { type BareBrowser, openBareBrowser } from '@/tests/support/bare-browser';

describe.each(chosenBrowsers())('names, grids, lists and dragging in %s', (name) => {
  let browser: BareBrowser;
  beforeAll(async () => {
    browser = await openBareBrowser(name);
  });
  afterAll(() => browser.close());
  const show = (html: string) => showPage(browser, html);
  const showGrid = () => showPage(browser, appPage('grid.js'), '[role=gridcell]');

  test('a name means one thing: a control before mere text, a field for typing, and whatever is in the open dialog', async () => {
    const page = await show(`<h1>Save</h1><button>Save</button><label>NAME: * <input></label><a href="/name">Name</a>
      <a href="/x">Lamp</a><a href="/x">Lamp</a><button>Edit</button><button>Edit</button><button>Delete all</button>
      <p>Status: <span><b>Op</b>en</span></p><button aria-label="Cancel the order"><span>Leave</span></button>
      <input placeholder="Town" aria-label="Place"><dialog><button>Edit</button></dialog>`);
    const meant = async (verb, name) => {
      const [target] = await page.inspect({ do: verb, name, value: '' });
      return target.fits ?? `${target.role} ${target.name} ${target.level}`;
    };
    expect(await meant('click', 'save')).toBe('button Save dangerous');
    expect(await meant('type', 'Name')).toBe('textbox NAME: * write');
    expect(await meant('click', 'Name')).toBe(2);
    expect(await meant('click', 'link "Name"')).toBe('link Name write');
    expect(await meant('click', 'Lamp')).toBe('link Lamp write');
    expect(await meant('click', 'Open')).toBe('clickable Open unknown');
    expect(await meant('click', 'Leave')).toBe('button Cancel the order dangerous');
    expect(await meant('type', 'Town')).toBe('textbox Place write');
    expect([await meant('click', 'Edit'), await meant('click', 'Delete')]).toEqual([2, 0]);
    await page.state(`document.querySelector('dialog').showModal() ?? 0`);
    expect(await meant('click', 'Edit')).toBe('button Edit unknown');
  });

  test('a double click, a right click and any key reach the page, and a button is not clicked twice', async () => {
    const page =
      await show(`<p id="row">Invoice 7</p><button>Add</button><label><input type="checkbox" checked>Gift</label><script>
      window.heard = [];
      for (const type of ['dblclick', 'contextmenu']) row.addEventListener(type, (event) => heard.push(type + event.button));
      document.querySelector('button').onclick = () => heard.push('add');
      onkeydown = (event) => heard.push(event.code + event.keyCode);</script>`);
    const keys = ['F2', 'Page Down', 'ins', '/'].map((value) => ({ do: 'press', value }) as const);
    await page.take(
      { do: 'double_click', name: 'Invoice 7' },
      { do: 'right_click', name: 'Invoice 7' },
      { do: 'double_click', name: 'Add' },
      ...keys,
    );
    expect(await page.state('heard')).toEqual([
      'dblclick0',
      'contextmenu2',
      'add',
      'F2113',
      'PageDown34',
      'Insert45',
      'Slash191',
    ]);
    expect(await page.take({ do: 'click', name: 'Gift', value: 'checked' })).toEqual(['checked already']);
  });

  test('AG Grid is listed row by row, and after a scroll each new row has all its values', async () => {
    const page = await showGrid();
    const bare = (text: string) => text.replace(/\[\d+\] gridcell /g, '');
    expect(bare(page.text)).toContain('Row 3 of 201\n"Item 2" (Item)\n"Bern" (Town)\n"1" (Count)');
    const ref = refOf(page.text, 'Item 1');
    const outcomes = await page.take(...Array(3).fill({ do: 'scroll', ref, value: 'down' }));
    expect(outcomes).toEqual(Array(3).fill(expect.stringMatching(/^scrolled to \d+%/)));
    expect(await page.take({ do: 'scroll', value: 'down' })).toEqual([expect.stringMatching(/^scrolled/)]);
    const rows = [...bare(await page.changes()).matchAll(/Row (\d+) of 201\n(.*\n.*\n.*)/g)];
    expect(rows.length).toBeGreaterThan(8);
    for (const [, row, cells] of rows)
      expect(cells).toBe(
        `"Item ${+row - 1}" (Item)\n"${['Oslo', 'Bern'][+row % 2]}" (Town)\n"${(+row - 2) % 3}" (Count)`,
      );
  });

  test('a cell of AG Grid takes a value or a choice, gives it back on Undo, and opens its row on a double click', async () => {
    const page = await showGrid();
    const [item, town, count] = controlsIn(page.text).filter(({ role }) => role === 'gridcell');
    expect(await page.take({ do: 'type', ref: count.ref, value: '42' })).toEqual(['shows "42"']);
    expect(await page.state('rows[0].count')).toBe(42);
    await page.restore();
    expect(await page.state('rows[0].count')).toBe(0);
    await page.changes();
    expect(await page.take({ do: 'select', ref: town.ref, value: 'Riga' })).toEqual(['shows "Riga"']);
    await page.changes();
    expect(await page.take({ do: 'type', ref: item.ref, value: 'x' })).toEqual([expect.stringContaining('read-only')]);
    await page.take({ do: 'double_click', name: 'Item 3' });
    expect(await page.state('[opened, rows[0]]')).toEqual(['Item 3', { item: 'Item 1', town: 'Riga', count: 0 }]);
  });

  test('a list that reuses its rows reports whole rows, also the values that an earlier row had', async () => {
    const page = await show(`<div id="list"></div><script>
      (window.draw = (from) => { list.innerHTML = [0, 1].map((row) =>
        '<div class="row"><div>Order ' + (from + row) + '</div><div>Oslo</div><div>paid</div></div>').join(''); })(1);</script>`);
    await page.state('draw(3) ?? 0');
    expect((await page.changes()).split('\n').slice(1).join(' ')).toBe('Order 3 Oslo paid Order 4 Oslo paid');
  });

  test.each(['native', 'pointer'])(
    'SortableJS is reordered, and an item goes to another list, by %s dragging',
    async (kind) => {
      const page = await showPage(browser, appPage('board.js'), 'li', kind);
      expect(await page.take({ do: 'drag', name: 'Paint', to: 'Oil' })).toEqual(['dragged; it is now after "Oil"']);
      await page.take({ do: 'drag', name: 'Oil', to: 'Sand' });
      expect(await page.state('board()')).toEqual(['Oil Sand Paint', 'Saw']);
      await page.take({ do: 'drag', name: 'Sand', to: 'Finished' });
      expect(await page.state('board()')).toEqual(['Oil Paint', 'Saw Sand']);
      expect(await page.take({ do: 'drag', name: 'To do', to: 'Saw' })).toEqual([
        expect.stringContaining('Nothing moved'),
      ]);
    },
  );

  test('a React list of dnd kit is reordered, and a plain drop zone gets the data of a draggable item', async () => {
    const list = await showPage(browser, appPage('sortable.jsx'), '[role=button]');
    await list.take({ do: 'drag', ref: refOf(list.text, 'Paint'), to: refOf(list.text, 'Oil') });
    expect(await list.state('items')).toEqual(['Sand', 'Oil', 'Paint']);

    const page = await show(`<p draggable="true" ondragstart="event.dataTransfer.setData('text', 'lamp-7')">Lamp</p>
      <p ondragover="event.preventDefault()" ondrop="this.append(' ', event.dataTransfer.getData('text'))">Basket</p>`);
    expect(page.text).toContain('[1] clickable "Lamp" draggable');
    await page.take({ do: 'drag', ref: 1, to: 'Basket' });
    expect(await page.changes()).toContain('Basket lamp-7');
  });

  test('an option far down a list that draws ten at a time is chosen', async () => {
    const page =
      await show(`<div role="listbox" aria-label="Depot" style="height:200px;overflow:auto;position:relative">
      <div style="height:1600px"></div></div><script>
      const list = document.querySelector('[role=listbox]');
      const draw = () => { const from = Math.floor(list.scrollTop / 20);
        list.firstElementChild.innerHTML = Array.from({ length: 10 }, (_, row) => from + row + 1).filter((n) => n <= 80).map((n) =>
          '<div role="option" aria-selected="' + (window.chosen === 'Depot ' + n) + '" style="position:absolute;height:20px;top:' + (n - 1) * 20 + 'px">Depot ' + n + '</div>').join(''); };
      list.onscroll = draw;
      list.onclick = ({ target }) => { window.chosen = target.textContent; draw(); };
      draw();</script>`);
    expect(await page.act(['select', 'Depot', 'Depot 60'])).toEqual(['holds "Depot 60"']);
    expect(await page.act(['select', 'Depot', 'Depot 99'])).toEqual([
      expect.stringMatching(/^no_option.* and 55 more/),
    ]);
  });

  test('an item that is ticked by an icon counts as chosen, and choosing it again leaves it ticked', async () => {
    const item = (label: string) =>
      `<div role="option" onclick="event.stopPropagation(); this.firstChild.style.visibility = this.firstChild.style.visibility ? '' : 'hidden'"><svg class="icon-check" width="9" height="9" style="visibility:hidden"></svg>${label}</div>`;
    const page = await show(
      `<div role="combobox" aria-label="Labels" onclick="this.lastChild.hidden = false">None<div hidden>${item('bug')}${item('idea')}</div></div>`,
    );
    expect(await page.act(['select', 'Labels', 'bug'])).toEqual([expect.stringMatching(/^"bug" is checked/)]);
    expect(await page.act(['select', 'Labels', 'bug'])).toEqual([expect.stringMatching(/^"bug" was checked already/)]);
    expect(await page.changes()).toMatch(/option "bug" checked\n\[\d+\] option "idea"$/);
  });
});
