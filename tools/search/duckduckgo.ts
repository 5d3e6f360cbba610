import { DomUtils, parseDocument } from 'htmlparser2';
import { unusable, withQuery } from '@/tools/service';
import { blocked, type Engine, type Hit, isBotCheck } from './engine';

const NAME = 'DuckDuckGo';
const ORIGIN = 'https://html.duckduckgo.com';

type Element = ReturnType<typeof DomUtils.findAll>[number];

const hasClass =
  (name: string) =>
  (element: Element): boolean =>
    element.attribs.class?.split(/\s+/).includes(name) ?? false;

/** Links may go through DuckDuckGo's redirector. Adverts always stay on its host. */
function targetOf(href: string): string | undefined {
  if (!URL.canParse(href, ORIGIN)) return undefined;
  const url = new URL(href, ORIGIN);
  const isOwn = /(^|\.)duckduckgo\.com$/.test(url.hostname);
  if (isOwn && url.pathname === '/y.js') return undefined;
  const wrapped = isOwn && url.searchParams.get('uddg');
  return wrapped ? targetOf(wrapped) : url.href;
}

function hitOf(result: Element): Hit[] {
  const link = DomUtils.findOne(hasClass('result__a'), result);
  const snippet = DomUtils.findOne(hasClass('result__snippet'), result);
  const url = link?.attribs.href && targetOf(link.attribs.href);
  if (!link || !url || hasClass('result--ad')(result)) return [];
  return [{ title: DomUtils.textContent(link), url, snippet: snippet ? DomUtils.textContent(snippet) : '' }];
}

export const duckDuckGo: Engine = {
  name: NAME,
  origin: ORIGIN,

  async search(query, http) {
    // Unquoted, "!word" and a leading backslash are commands to redirect to another site.
    const q = query.replace(/(?<=^|\s)!\S+|^\\\S+/g, "'$&'");
    const reply = await http.request(withQuery(`${ORIGIN}/html/`, { q }), { timeoutMs: 10_000 });
    const page = parseDocument(reply.text);
    const hits = DomUtils.findAll(hasClass('web-result'), page).flatMap(hitOf);
    if (hits.length > 0) return hits;

    // The status tells little: a block can be 200, and an empty list 202.
    const has = (test: (element: Element) => boolean): boolean => DomUtils.existsOne(test, page);
    if (has((element) => element.attribs.id === 'challenge-form')) throw blocked(NAME);
    if (has(hasClass('no-results')) || has(hasClass('result--no-result'))) return [];
    if ([202, 403, 418, 429].includes(reply.status) || isBotCheck(reply.text)) throw blocked(NAME);
    throw unusable(NAME, reply);
  },
};
