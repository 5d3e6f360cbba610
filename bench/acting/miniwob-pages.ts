import { execFileSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { extname, join } from 'node:path';
import { ROOT } from '@/scripts/browsers';
import type { Handler } from '@/tests/support/serve';

const PACKAGE = 'miniwob==1.1.0';
const CACHE = join(ROOT, '.cache', 'miniwob');
const PAGES = join(CACHE, 'miniwob', 'html');
const TYPES: Record<string, string> = { '.html': 'text/html', '.js': 'text/javascript', '.css': 'text/css' };

/** Whether the pages are at hand, after fetching them from PyPI if need be. */
export function fetchPages(): boolean {
  if (existsSync(PAGES)) return true;
  try {
    execFileSync(
      'python3',
      ['-m', 'pip', 'install', '--quiet', '--no-deps', '--only-binary=:all:', '--target', CACHE, PACKAGE],
      { stdio: 'ignore' },
    );
    return true;
  } catch {
    console.log(`Skipped: pip could not fetch ${PACKAGE}. Install Python 3 with pip, and run this again.`);
    return false;
  }
}

export const servePages: Handler = (request) => {
  const file = join(PAGES, new URL(request.url).pathname);
  if (!extname(file) || !existsSync(file)) return new Response('', { status: 404 });
  const type = TYPES[extname(file)];
  return new Response(readFileSync(file), { headers: type ? { 'content-type': `${type}; charset=utf-8` } : {} });
};

/** The task's thesaurus, which stands in for a model's vocabulary. It does not say what an episode wants. */
export function synonyms(): string[][] {
  const source = readFileSync(join(PAGES, 'miniwob', 'click-checkboxes-soft.html'), 'utf8');
  return [...source.matchAll(/^\s*\[('.*')\],$/gm)].map(([, words]) => words.replaceAll("'", '').split(', '));
}
