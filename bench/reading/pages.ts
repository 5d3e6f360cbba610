import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { gunzipSync } from 'node:zlib';
import { ROOT } from '@/scripts/browsers';

export const FOLDER = join(ROOT, '..', 'shared', 'data', 'pages');
export const hasPages = existsSync(join(FOLDER, 'truth.json'));

export interface SavedPage {
  id: string;
  folder: string;
  url: string;
  type: string;
  text: string;
}

interface Scorer {
  score(text: string, reference: string): { precision: number; recall: number; f1: number };
  words(text: string): string[];
}

export function pagesIn(folder: string): SavedPage[] {
  const truth: Record<string, SavedPage> = JSON.parse(readFileSync(join(folder, 'truth.json'), 'utf8'));
  return Object.entries(truth)
    .map(([id, page]) => ({ ...page, id, folder }))
    .sort((a, b) => a.type.localeCompare(b.type));
}

export function htmlOf({ id, folder }: SavedPage): string {
  return gunzipSync(readFileSync(join(folder, `${id}.html.gz`))).toString();
}

export function loadScorer(): Promise<Scorer> {
  return import(pathToFileURL(join(FOLDER, 'score.mjs')).href);
}

/** A page that is served with these runs no script and loads nothing. */
export const HEADERS = {
  'content-type': 'text/html; charset=utf-8',
  'content-security-policy': "default-src 'none'; style-src 'unsafe-inline'; img-src data:",
};
