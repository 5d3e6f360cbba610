import { existsSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { Lexer, marked } from 'marked';
import { globSync } from 'tinyglobby';
import { expect, test } from 'vitest';
import { Action } from '@/schema/acting/acting';
import { TOOLS } from '@/tools';

const ROOT = join(import.meta.dirname, '../..');
const PAGES = globSync(['*.md', 'docs/**/*.md', 'locales/*.md'], { cwd: ROOT });
const read = (file: string) => readFileSync(join(ROOT, file), 'utf8');
const exists = (path: string) => existsSync(join(ROOT, path));

function tokensOf(page: string, ...types: string[]) {
  const found = [];
  marked.walkTokens(Lexer.lex(read(page)), (token) => void (types.includes(token.type) && found.push(token)));
  return found;
}

/** As GitHub makes them. */
const anchorsOf = (page: string) =>
  tokensOf(page, 'heading').map(({ text }) =>
    text
      .toLowerCase()
      .replace(/[^\p{L}\p{N} _-]/gu, '')
      .replaceAll(' ', '-'),
  );

/** The rows of the table with that first header, each under the code in its first cell. */
function rowsOf(page: string, first: string) {
  const { header, rows } = tokensOf(page, 'table').find(({ header }) => header[0].text === first);
  return rows.map((cells) => ({
    name: /`(.+?)`/.exec(cells[0].text)?.[1],
    ...Object.fromEntries(header.map(({ text }, index) => [text, cells[index].text])),
  }));
}

test('the list of tools has each built-in tool, with its calls a minute', () => {
  const listed = rowsOf('docs/tools.md', 'Tool').map((row) => `${row.name} ${row['Calls a minute']}`);
  expect(listed.sort()).toEqual(TOOLS.map(({ name, perMinute }) => `${name} ${perMinute}`).sort());
});

test('the list of actions has each one that a page can be given', () => {
  const listed = rowsOf('docs/acting.md', '`do`').map(({ name }) => name);
  expect(listed.sort()).toEqual([...Action.shape.do.options].sort());
});

test.for(PAGES)('every relative link and anchor in %s leads somewhere', (page) => {
  const broken = tokensOf(page, 'link', 'image')
    .map(({ href }) => href)
    .filter((href) => {
      if (URL.canParse(href)) return false;
      const [path, anchor] = href.split('#');
      const target = path ? join(dirname(page), path) : page;
      return !exists(target) || (anchor && !anchorsOf(target).includes(anchor));
    });
  expect(broken).toEqual([]);
});

test.for(PAGES)('every source path in %s exists', (page) => {
  // Code blocks are left out: a worked example names the files that it makes.
  const paths = tokensOf(page, 'codespan')
    .flatMap(({ text }) => text.split(' '))
    .filter((word) => /^\w[\w-]*\/(?:[\w.-]+\/)*(?:[\w.-]+\.\w+)?$|^tests\/[\w/-]+$/.test(word));
  expect(paths.filter((path) => !exists(path))).toEqual([]);
});

test('every page that the source or its configuration points to exists', () => {
  const files = globSync(['**/*.{ts,tsx}', '*.json'], { cwd: ROOT, ignore: ['node_modules'] });
  const named = files.flatMap((file) => read(file).match(/\bdocs\/[\w/-]+\.md/g) ?? []);
  expect(named).toContain('docs/dev/architecture.md');
  expect(named.filter((page) => !exists(page))).toEqual([]);
});
