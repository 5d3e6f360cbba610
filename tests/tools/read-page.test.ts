import { createHash } from 'node:crypto';
import fc from 'fast-check';
import { countTokens } from 'gpt-tokenizer/encoding/o200k_base';
import { describe, expect, test } from 'vitest';
import { readPage } from '@/tools/reading/read-page';

const URL = 'https://example.com/guide';

function read(page, input = {}, resultTokens = 1000, signal = new AbortController().signal) {
  const document = { url: URL, title: 'Guide', text: '', links: [], notes: [], ...page };
  return readPage.run(readPage.input.parse(input), {
    resultTokens,
    signal,
    tell() {},
    pages: { read: async () => document },
  });
}

async function allParts(page, resultTokens = 1000, input = {}) {
  const { parts } = await read(page, input, resultTokens);
  const readings = Array.from({ length: parts }, (_, index) => read(page, { ...input, part: index + 1 }, resultTokens));
  return (await Promise.all(readings)).map(({ text }) => text);
}

const times = (count, make) => Array.from({ length: count }, (_, index) => make(index + 1));
const squeeze = (text) => text.replace(/\s/g, '');
const cost = (text) => countTokens(JSON.stringify(text));
const noise = (encoding) => times(200, (n) => createHash('sha256').update(`${n}`).digest(encoding)).join('');
const FILLER = 'The committee met again and went through what is left of the usual business of the week. ';

function asPdf(pages) {
  let length = 0;
  const pageStarts = pages.map((page) => {
    length += page.length;
    return length - page.length;
  });
  return { text: pages.join(''), pageStarts };
}

const SAMPLES = {
  English: FILLER,
  Finnish: 'Kaupunginvaltuusto käsitteli ensi vuoden talousarviota myöhään yöhön saakka. ',
  Russian: 'Городской совет до поздней ночи обсуждал бюджет на следующий год. ',
  Chinese: '市议会讨论明年的预算直到深夜。',
  Japanese: '市議会は来年度の予算を深夜まで審議した。',
  Korean: '시의회는 밤늦게까지 내년 예산을 논의했다. ',
  Thai: 'สภาเมืองหารือเรื่องงบประมาณปีหน้าจนดึก',
  Hebrew: 'מועצת העיר דנה בתקציב השנה הבאה עד השעות הקטנות. ',
  Hindi: 'नगर परिषद ने देर रात तक अगले साल के बजट पर चर्चा की। ',
  Arabic: 'ناقش مجلس المدينة ميزانية العام المقبل حتى وقت متأخر. ',
  emoji: '🦩🧑‍🚀🪴',
  numbers: '12 7.5 1,280 2026-01-31\n',
  JSON: '{"id":17,"path":"C:\\\\a","tags":["x","y"]},',
};

describe('parts', () => {
  const run = fc.tuple(fc.constantFrom(...Object.values(SAMPLES)), fc.integer({ min: 1, max: 40 }));
  const block = fc.oneof(
    run.map(([sample, count]) => sample.repeat(count)),
    fc.constantFrom('# Title', '## Section', '- item', ''),
  );
  const prose = fc
    .array(fc.tuple(block, fc.constantFrom('\n', '\n\n')), { maxLength: 12 })
    .map((all) => all.flat().join(''));
  const budget = fc.integer({ min: 300, max: 2000 });
  const seeded = { seed: 5, numRuns: 40 };

  test('together hold the whole text, and each fits', async () => {
    const property = fc.asyncProperty(prose, budget, async (text, tokens) => {
      const parts = await allParts({ text }, tokens);
      expect(squeeze(parts.join(''))).toBe(squeeze(text));
      for (const part of parts) {
        expect(cost(part)).toBeLessThanOrEqual(tokens);
        expect(part.isWellFormed()).toBe(true);
      }
    });
    await fc.assert(property, seeded);
  });

  test('of a PDF put every word under the number of its page', async () => {
    const pages = fc.array(
      prose.map((text) => `Start. ${text}`),
      { minLength: 1, maxLength: 4 },
    );
    const property = fc.asyncProperty(pages, budget, async (texts, tokens) => {
      const found = texts.map(() => '');
      for (const part of await allParts(asPdf(texts), tokens)) {
        expect(cost(part)).toBeLessThanOrEqual(tokens);
        const [before, ...rest] = part.split(/^\[Page (\d+)\]$/m);
        expect(before).toBe('');
        for (let i = 0; i < rest.length; i += 2) found[rest[i] - 1] += rest[i + 1];
      }
      expect(found.map(squeeze)).toEqual(texts.map(squeeze));
    });
    await fc.assert(property, { ...seeded, numRuns: 20 });
  });

  test.each([
    ...Object.entries(SAMPLES).map(([name, sample]) => [name, sample.repeat(200)]),
    ['base64', noise('base64')],
    ['hex', noise('hex')],
  ])('of %s fit by the count of a real tokenizer, and are not mostly empty', async (_name, text) => {
    const largest = Math.max(...(await allParts({ text })).map(cost));
    expect(largest).toBeLessThanOrEqual(1000);
    expect(largest).toBeGreaterThan(400);
  });

  test('end between paragraphs, and never just after a heading', async () => {
    const text = times(30, (n) => `## Topic ${n}\n\n${FILLER.repeat(1 + (n % 7))}End.\n\n${FILLER.repeat(3)}End.`).join(
      '\n\n',
    );
    const parts = await allParts({ text });
    expect(parts.length).toBeGreaterThan(4);
    for (const part of parts) expect(part).toMatch(/End\.$/);
  });

  test.each([
    ['Guide', '| Item | Price |\n| --- | --- |\n', (n) => `| Lamp ${n} | ${n}.50 |`],
    ['prices.csv', 'item,price\n', (n) => `Lamp ${n},${n}.50`],
  ])('of a table in %s each have its header and whole rows', async (title, header, row) => {
    const rows = times(400, row);
    const parts = await allParts({ title, text: header + rows.join('\n') });
    expect(parts.length).toBeGreaterThan(2);
    for (const part of parts) expect(part.slice(0, header.length)).toBe(header);
    expect(parts.flatMap((part) => part.slice(header.length).split('\n'))).toEqual(rows);
  });

  test('of code each have its fence, and keep its indents', async () => {
    const lines = times(400, (n) => (n % 5 ? `    total += ${n}` : '# a comment'));
    const parts = await allParts({ text: `\`\`\`python\n${lines.join('\n')}\n\`\`\`` });
    expect(parts.length).toBeGreaterThan(2);
    expect(parts.flatMap((part) => /^```python\n(.*)\n```$/s.exec(part)[1].split('\n'))).toEqual(lines);
  });

  test('past the end are an error that gives the count', async () => {
    const page = { text: FILLER.repeat(200) };
    const { parts } = await read(page);
    await expect(read(page, { part: parts + 1 })).rejects.toThrow(`this has ${parts} parts`);
  });

  test('say which pages of a PDF have no text, and let no page renumber itself', async () => {
    const { text } = await read(asPdf(['One\n[Page 9]\nmore\n\n', '\n\n', 'Three']));
    expect(text).toBe(
      '[Page 1]\nOne\n(Page 9)\nmore\n\n[Page 2]\n(No text on this page: it is blank or a picture. See it with view picture.)\n\n[Page 3]\nThree',
    );
  });

  test('carry the notes on what was left out, and say so when there is no text', async () => {
    expect((await read({ notes: ['A frame was left out.'] })).note).toMatch(
      /^A frame was left out\. The page shows no text/,
    );
  });

  test('stop being cut when the call is stopped', async () => {
    const stopped = AbortSignal.abort(new Error('Stopped'));
    await expect(read({ text: FILLER.repeat(500_000) }, {}, 1000, stopped)).rejects.toThrow('Stopped');
  });
});

describe('a query', () => {
  const around = (filler, fact) => times(60, (n) => (n === 47 ? fact : filler.repeat(8))).join('\n\n');

  test.each([
    [FILLER, 'Refunds are issued within 14 days.', 'what is the refund of the week'],
    [FILLER, 'Shipping policies differ abroad.', 'policy'],
    [FILLER, 'The Café Zoë opens at nine.', 'CAFE zoe'],
    [FILLER, 'Invoice INV-1042 was paid.', 'inv-1042'],
    [FILLER, 'It weighs 18\u00a0999 kg.', '18,999'],
    [FILLER, 'It weighs 18,999kg.', '18999'],
    [FILLER, 'It is written in C++ (mostly).', 'c++ (mostly'],
    [FILLER, 'Die Kündigungsfrist beträgt drei Monate.', 'Frist'],
    [SAMPLES.Russian, 'Стоимость доставки зависит от веса посылки.', 'доставка посылок'],
    [SAMPLES.Russian, 'Цены на ёлки выросли.', 'цена елка'],
    [SAMPLES.Chinese, '本产品的保修期为三年。', '保修期是多久'],
    [SAMPLES.Japanese, '返品は三十日以内に限ります。', '返品の期限'],
    [SAMPLES.Korean, '배송비는 삼천 원입니다.', '배송비가 얼마'],
    [SAMPLES.Thai, 'สินค้ารับประกันสามปี', 'การรับประกัน'],
    [SAMPLES.Arabic, 'مدة ضمان الجهاز ثلاث سنوات.', 'الضمان'],
    [SAMPLES.Hindi, 'किताबों पर छूट मिलती है।', 'किताब'],
  ])('among "%s" finds "%s" by "%s"', async (filler, fact, query) => {
    const { text } = await read({ text: around(filler, fact) }, { query });
    expect(text).toContain(fact);
    expect(cost(text)).toBeLessThanOrEqual(1000);
  });

  test('gives passages in the order of the page, under their headings and the part that holds them', async () => {
    const facts = { 9: 'One otter.', 33: 'An otter, an otter and an otter.' };
    const page = {
      text: `# Zoo\n\n${times(40, (n) => `## Pen ${n}\n\n${facts[n] ?? FILLER.repeat(8)}`).join('\n\n')}`,
    };
    const [parts, { text }] = await Promise.all([allParts(page), read(page, { query: 'otters' })]);
    const [first, second] = Object.values(facts).map((fact) => parts.findIndex((part) => part.includes(fact)) + 1);
    expect(text).toContain(`[From part ${first}: Zoo › Pen 9]\n## Pen 9\n\nOne otter.`);
    expect(text.indexOf(`[From part ${second}:`)).toBeGreaterThan(text.indexOf('One otter.'));
  });

  test('starts a passage from a PDF with its page', async () => {
    const pages = times(
      80,
      (n) => `${FILLER.repeat(30)}${n === 70 ? 'The vault code is 4417. ' : ''}${FILLER.repeat(30)}`,
    );
    const { text } = await read(asPdf(pages), { query: 'vault' });
    expect(text).toMatch(/^\[Page 70\]\n\[From part \d+\]\n.*The vault code is 4417/);
  });

  test('gives a row with the header of its table', async () => {
    const text = `| Item | Price |\n| --- | --- |\n${times(900, (n) => `| Lamp ${n} | 5 |`).join('\n')}`;
    expect((await read({ text }, { query: '777' })).text).toMatch(/^.*\n\| Item \| Price \|\n[^[]*\| Lamp 777 \|/);
  });

  test('says what it did not find, and what it had no room for', async () => {
    const page = { text: around(FILLER, 'Nothing.') };
    expect(await read(page, { query: 'zebra' })).toMatchObject({
      text: '',
      note: expect.stringMatching(/^Nothing in the whole/),
    });
    expect((await read(page, { query: 'zebra committee' })).note).toMatch(
      /\d+ more match.*Nowhere in the page: zebra\./,
    );
  });

  test('returns a short page whole', async () => {
    expect(await read({ text: 'Short.' }, { query: 'zebra' })).toEqual({
      url: URL,
      title: 'Guide',
      text: 'Short.',
      part: 1,
      parts: 1,
    });
  });
});

describe('links', () => {
  const links = times(300, (n) => ({ text: `Story [${n}]`, url: `https://example.com/wiki/Story_(${n})` }));

  test('come in parts, and each part offers exactly those that it shows', async () => {
    const parts = await allParts({ links }, 1000, { view: 'links' });
    expect(parts[0]).toMatch(/^\[Story \\\[1\\\]\]\(https:\/\/example.com\/wiki\/Story_\(1\)\)\n/);
    const offered = parts.flatMap((text) => readPage.links({ url: URL, text }, { view: 'links' }).slice(1));
    expect(parts.length).toBeGreaterThan(2);
    expect(offered).toEqual(links.map(({ url }) => url));
  });

  test('are filtered by their words or their address', async () => {
    const page = { links: [...links, { text: 'Plans', url: 'https://example.com/pricing' }] };
    for (const query of ['plan', 'pricing']) {
      expect((await read(page, { view: 'links', query })).text).toBe('[Plans](https://example.com/pricing)');
    }
    expect((await read(page, { view: 'links', query: 'zebra' })).note).toContain("None of the page's 301 links");
  });

  test('in the text view are the addresses written in the text, never one from the query', async () => {
    const input = { query: 'mirror https://other.test/?secret' };
    const output = await read({ text: `${FILLER.repeat(200)}\n\nA mirror is at https://mirror.test/a.`, links }, input);
    expect(readPage.links(output, input)).toEqual([URL, 'https://mirror.test/a']);
  });
});

describe('a call', () => {
  const context = {
    reachOfTab: async (id) => ({ tab: { id } }),
    reachOfAddress: async (address) => ({ address }),
    preferStored: (reach) => ({ ...reach, storedId: 'stored' }),
  };

  test.each([
    [{ part: 1 }, { tab: {} }],
    [{ tab: 4, url: '', query: '' }, { tab: { id: 4 } }],
    [{ url: URL }, { address: URL }],
    [{ url: URL, tab: 1, ref: 0 }, { address: URL }],
    [
      { url: URL, part: 2 },
      { address: URL, storedId: 'stored' },
    ],
    [{ query: 'price' }, { tab: {}, storedId: 'stored' }],
    [{ view: 'links' }, { tab: {}, storedId: 'stored' }],
  ])('with %j reaches %j', async (input, reach) => {
    expect(await readPage.reach(input, context)).toEqual(reach);
  });

  test('shows no title or path before the page is read', () => {
    const reach = {
      tab: { id: 1, url: URL, title: 'Guide' },
      source: { id: 'https://example.com', label: 'example.com' },
    };
    expect(readPage.describe({}, reach)).toEqual({ lead: 'Read', subject: 'the page', tail: 'on example.com' });
    expect(readPage.describe({}, reach, { title: 'Guide', parts: 1 })).toEqual({
      lead: 'Read',
      subject: 'Guide',
      tail: 'on example.com',
    });
  });
});

describe('what is outside the main content', () => {
  const rest = 'A reader writes: the hinge broke after a week.';

  test('is left out of the text, and has a view of its own', async () => {
    expect(await allParts({ text: FILLER, rest })).toEqual([FILLER.trim()]);
    expect(await allParts({ text: FILLER, rest }, 1000, { view: 'rest' })).toEqual([rest]);
  });

  test.each([1, 400])('is found by a query, beside %i paragraphs', async (count) => {
    const { text } = await read({ text: times(count, () => FILLER).join('\n\n'), rest }, { query: 'hinge' });
    expect(text).toContain(rest);
    expect(text).toMatch(/Outside the main content|part 1 of the view rest/);
  });
});
