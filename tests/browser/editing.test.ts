// The script that runs in a page, on real editors, in a browser without the extension.
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { chosenBrowsers } from '@/scripts/browsers';
import { appPage, showPage } from '@/tests/acting/support';
import { type BareBrowser, openBareBrowser } from '@/tests/support/bare-browser';

const type = (value: string) => ({ do: 'type', name: 'Body', value }) as const;
const press = (value: string) => ({ do: 'press', name: 'Body', value }) as const;
const replace = (find: string, value: string) => ({ do: 'replace', name: 'Body', find, value }) as const;

describe.each(chosenBrowsers())('editing in %s', (name) => {
  let browser: BareBrowser;
  beforeAll(async () => {
    browser = await openBareBrowser(name);
  });
  afterAll(() => browser.close());
  const showEditor = (kind: string) => showPage(browser, appPage('editors.js'), '#ready', kind);

  test.each(['quill', 'prosemirror', 'bare'])(
    '%s takes lines and passages, and Undo restores its formatting',
    async (kind) => {
      const page = await showEditor(kind);
      const before = await page.state('contents()');
      expect(await page.take(type('One <b>\nTwo\nThree'))).toEqual(['holds "One <b>\\nTwo\\nThree"']);
      expect(await page.state('text()')).toBe('One <b>\nTwo\nThree');
      expect(await page.restore()).toBe('restored');
      expect(await page.state('contents()')).toBe(before);

      await page.take(
        replace("It's **old** two, *and* more", "It's **new** two, *and* less"),
        replace('The end', 'Fin'),
      );
      expect(await page.state('contents()')).toBe(
        '<h2>Title</h2><p>It’s <strong>new</strong> two, <em>and</em> less</p><p>Fin</p>',
      );
      await page.take(replace('less\n\nFin', 'so\non\nand on'), replace(' two,', ''));
      // As after a person's edit, the browser may keep a space as one that does not break.
      expect((await page.state('text()')).replaceAll('\u00a0', ' ')).toBe('Title\nIt’s new and so\non\nand on');
      expect(await page.restore()).toBe('restored');
      expect(await page.state('contents()')).toBe(before);
    },
  );

  test.each(['codemirror5', 'codemirror6'])('%s is read and changed beyond the lines that it draws', async (kind) => {
    const page = await showEditor(kind);
    const before = await page.state('text()');
    expect(page.text).toMatch(/^\[1\] textbox "Body" = " {2}call\(0\);\\n {2}call\(1\);.*may hold more/);
    expect(await page.take(press('Ctrl+A'))).toEqual([`selected ${JSON.stringify(before)}`]);
    await page.take(replace('call(150)', 'stop(['));
    expect(await page.state('text()')).toBe(before.replace('call(150)', 'stop(['));
    const code = 'if (a) {\n    select 2\n\n\tb("';
    const outcomes = await page.take(type(''), type(code));
    expect(outcomes).toEqual(['holds ""', `holds ${JSON.stringify(code)}`]);
    expect(await page.state('text()')).toBe(code);
    expect(await page.restore()).toBe('restored');
    expect(await page.state('text()')).toBe(before);
  });

  test('an edit that fails leaves the text as it was, and says why', async () => {
    const markup = '<h2>A cat</h2><p>a cat <img alt="" src="data:,"> sat</p>';
    const page = await showPage(
      browser,
      `<div id="box" contenteditable aria-label="Body" oninput="if (/!/.test(textContent)) textContent = 'Oops'">${markup}</div>`,
    );
    expect(
      await page.take(type('No!'), replace('cat', 'dog'), replace('A cat stood', 'x'), replace('cat sat', 'x')),
    ).toEqual([
      expect.stringMatching(/^not_accepted.*"Oops".*as it was/),
      expect.stringMatching(/^no_passage.*2 times/),
      expect.stringMatching(/^no_passage.*not in it/),
      expect.stringMatching(/^not_accepted.*picture/),
    ]);
    expect(await page.state('box.innerHTML')).toBe(markup);
  });

  test('keys move the caret and select; a long text is not wiped out by its start; a secret is out of reach', async () => {
    const page = await showPage(
      browser,
      `<textarea id="area" aria-label="Body">one two\nthree</textarea><div id="box" contenteditable aria-label="Rich">abc</div>
      <textarea aria-label="Long">${'word '.repeat(100)}</textarea><input aria-label="Password" value="hunter2">`,
    );
    const keys = ['Ctrl+End', 'Home', '>', 'Up', 'End', 'Ctrl+Shift+Left', '2', 'Left', 'Backspace'];
    await page.take(...keys.map(press));
    await page.take(...['End', 'Left', 'x', 'Home', 'Delete'].map((key) => ({ ...press(key), name: 'Rich' })));
    expect(await page.state('[area.value, box.textContent]')).toEqual(['one2\n>three', 'bxc']);
    expect(await page.take(press('Ctrl+A'), press('Delete'))).toEqual([
      'selected "one2\\n>three"',
      'pressed; holds ""',
    ]);

    const start = JSON.parse(page.text.match(/"Long" = (".*") \(may hold more/)?.[1] ?? '');
    expect(await page.take({ ...type(`${start} more`), name: 'Long' })).toEqual([
      expect.stringContaining('Use replace'),
    ]);
    for (const action of [press('Ctrl+A'), replace('hunter', 'x')])
      expect(await page.take({ ...action, name: 'Password' })).toEqual([expect.stringMatching(/^denied/)]);
  });
});
