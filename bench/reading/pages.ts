import { createHash } from 'node:crypto';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { gunzipSync } from 'node:zlib';
import { ROOT } from '@/scripts/browsers';

export const FOLDER = join(ROOT, '..', 'shared', 'data', 'pages');
export const hasPages = existsSync(join(FOLDER, 'truth.json'));

export interface SavedPage {
  id: string;
  url: string;
  type: string;
  text: string;
}

export type Half = 'tuning' | 'held-out';

interface Scorer {
  score(text: string, reference: string): { precision: number; recall: number; f1: number };
  words(text: string): string[];
}

/** The pages in order of type and then of their id's SHA-256, dealt in turn to the two halves. */
export function pagesOf(half: Half): SavedPage[] {
  const truth: Record<string, Omit<SavedPage, 'id'>> = JSON.parse(readFileSync(join(FOLDER, 'truth.json'), 'utf8'));
  const place = ({ type, id }: SavedPage): string => `${type} ${createHash('sha256').update(id).digest('hex')}`;
  return Object.entries(truth)
    .map(([id, page]) => ({ ...page, id }))
    .sort((a, b) => (place(a) < place(b) ? -1 : 1))
    .filter((_, index) => index % 2 === (half === 'tuning' ? 0 : 1));
}

export function htmlOf({ id }: SavedPage): string {
  return gunzipSync(readFileSync(join(FOLDER, `${id}.html.gz`))).toString();
}

export function loadScorer(): Promise<Scorer> {
  return import(pathToFileURL(join(FOLDER, 'score.mjs')).href);
}

/** A page that is served with these runs no script and loads nothing. */
export const HEADERS = {
  'content-type': 'text/html; charset=utf-8',
  'content-security-policy': "default-src 'none'; style-src 'unsafe-inline'; img-src data:",
};
