// The visible trees of saved pages, taken once in a browser so that the fit can run in Node.
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { outlineOf } from '@/page/reading/outline';
import { ROOT } from '@/scripts/browsers';
import { bundle, openBareBrowser } from '@/tests/support/bare-browser';
import { htmlOf, type SavedPage } from './pages';

const CACHE = join(ROOT, '.cache', 'page-trees');
const fileOf = ({ id }: SavedPage) => join(CACHE, `${id}.json`);

/** The saved pages lack their stylesheets, so laying them out would add nothing. A parsed one runs and loads nothing. */
const SOURCE = `
  import { claimsOf } from '@/page/reading/claims';
  import { inertLook } from '@/page/reading/inert';
  import { visibleTree } from '@/page/reading/tree';
  const KEPT = /^(?:class|id|role|href|aria-level|colspan|rowspan|start|value)$/;
  const plain = (box) => typeof box === 'string' ? box : {
    ...box,
    element: Object.fromEntries([...box.element.attributes].filter(({ name }) => KEPT.test(name)).map(({ name, value }) => [name, value])),
    children: box.children.map(plain),
  };
  export function run(html, url) {
    const document = new DOMParser().parseFromString(html, 'text/html');
    const root = document.documentElement;
    return JSON.stringify({ claims: claimsOf(document, url, document.title), tree: plain(visibleTree(root, inertLook(root, false))) });
  }`;

export async function takeTrees(pages: SavedPage[]) {
  const missing = pages.filter((page) => !existsSync(fileOf(page)));
  if (missing.length === 0) return;
  mkdirSync(CACHE, { recursive: true });
  const browser = await openBareBrowser('chrome');
  try {
    await browser.page.evaluate(await bundle(SOURCE));
    for (const page of missing)
      writeFileSync(
        fileOf(page),
        await browser.page.evaluate((html, url) => bundled.run(html, url), htmlOf(page), page.url),
      );
  } finally {
    await browser.close();
  }
}

class Attributes {
  constructor(private readonly values: Record<string, string>) {}
  getAttribute(name: string) {
    return this.values[name] ?? null;
  }
  hasAttribute(name: string) {
    return name in this.values;
  }
}

function revive(box) {
  if (typeof box === 'string') return;
  box.element = new Attributes(box.element);
  box.children.forEach(revive);
}

export function outlineOfSaved(page: SavedPage) {
  const { tree, claims } = JSON.parse(readFileSync(fileOf(page), 'utf8'));
  revive(tree);
  return outlineOf(tree, claims);
}
