import { z } from 'zod';
import { defineTool, type ToolContext } from '@/agent/tool';
import { clip } from '@/lib/text';
import { type Note, t } from '@/lib/words';
import { ATTACHMENT_SCHEME } from '@/schema/names';
import type { PageDocument } from '@/schema/reading/document';
import { PageReading } from '@/schema/results';
import { ToolError } from '@/schema/tool-error';
import { noted } from '@/tools/notes';
import { matchingControls, partsOfLines, withoutControls } from './controls';
import { bestExcerpts, withRest } from './excerpts';
import { leftOutOf, SCAN } from './left-out';
import { addressesInList, addressesInText, listLinks } from './links';
import { divide, type Parts, textOfPart } from './parts';
import { countTokens } from './tokens';

const QUERY_TOKENS = 2500;
const PASSAGE_TOKENS = 500;
const MAX_TITLE_LENGTH = 200;
const MAX_ADDRESS_LENGTH = 500;
const MOST_ADDRESSES = 5;

const Input = z.strictObject({
  tab: z.int().optional(),
  url: z.string().trim().optional(),
  view: z.enum(['text', 'rest', 'links', 'controls', 'picture']).optional(),
  query: z.string().trim().max(300).optional().describe("Keywords in the page's language"),
  part: z.int().min(1).optional(),
  ref: z.int().optional(),
});
type Input = z.infer<typeof Input>;

type View = Pick<PageReading, 'text' | 'part' | 'parts'> & { notes: Note[] };

function checkPart(part: number, count: number): void {
  if (part > count) {
    const choice = count === 1 ? 'only 1 part' : `${count} parts. Ask for one from 1 to ${count}`;
    throw new ToolError('no_such_part', `There is no part ${part}: this has ${choice}.`);
  }
}

function onePart(parts: Parts, part: number, whenEmpty: Note): View {
  const count = parts.starts.length;
  checkPart(part, count);
  const text = textOfPart(parts, part);
  return { text, part, parts: count, notes: text ? [] : [whenEmpty] };
}

const NO_TEXT = {
  forModel: 'The page shows no text. It may need scripts or a login: read it in a tab.',
  forUser: t(
    'The page shows no text. It may need scripts or a login: open it in a tab, let it load, and read it there.',
  ),
};
const GARBLED = {
  forModel: 'Each \ufffd stands for a character that was not in the declared encoding.',
  forUser: t('Some characters could not be read, because the text names the wrong encoding.'),
};

const ONLY_PASSAGES = {
  forModel: 'Only some passages. If they lack the answer, say so.',
  forUser: t('The model was given only the passages that best match the question.'),
};

/** Nothing for a model that reads by parts, for a short text, or if no passage matches. */
async function passagesFor(
  page: PageDocument,
  parts: Parts,
  { question, resultTokens, signal }: ToolContext,
): Promise<View | undefined> {
  const budget = Math.min(PASSAGE_TOKENS, resultTokens);
  if (!question || (parts.starts.length === 1 && countTokens(page.text) <= budget)) return undefined;
  const { text } = await bestExcerpts(parts, question, budget, signal, { nextFirst: true });
  return text ? { text, part: 1, parts: 1, notes: [ONLY_PASSAGES] } : undefined;
}

async function textView(page: PageDocument, { query, part = 1 }: Input, context: ToolContext): Promise<View> {
  const parts = await divide(page, context.resultTokens, context.signal);
  const passages = !query && part === 1 && (await passagesFor(page, parts, context));
  if (passages) return passages;
  if (!query) {
    const view = onePart(parts, part, NO_TEXT);
    return part > 1 ? view : { ...view, notes: [...view.notes, ...leftOutOf(page)] };
  }

  const budget = Math.min(QUERY_TOKENS, context.resultTokens);
  const all = [page.text, page.rest && `[Outside the main content]\n\n${page.rest}`].filter(Boolean).join('\n\n');
  const count = parts.starts.length;
  if (count === 1 && countTokens(all) <= budget) {
    return {
      ...onePart(await divide({ ...page, text: all }, context.resultTokens, context.signal), 1, NO_TEXT),
      parts: 1,
    };
  }
  const rest = page.rest
    ? await divide({ title: '', text: page.rest }, context.resultTokens, context.signal)
    : undefined;
  return { ...(await bestExcerpts(withRest(parts, rest), query, budget, context.signal)), part: 1, parts: count };
}

async function restView(page: PageDocument, input: Input, context: ToolContext): Promise<View> {
  if (input.query) return textView(page, input, context);
  const parts = await divide({ title: '', text: page.rest ?? '' }, context.resultTokens, context.signal);
  return onePart(parts, input.part ?? 1, 'The text view holds all that this page shows.');
}

async function linksView(page: PageDocument, { query, part = 1 }: Input, context: ToolContext): Promise<View> {
  const text = await listLinks(page.links, query, context.signal);
  const count = page.links.length;
  const whenEmpty = count
    ? `None of the page's ${count} links matches. Leave out query to list them.`
    : 'The page has no links.';
  return onePart(await divide({ title: '', text }, context.resultTokens, context.signal), part, whenEmpty);
}

async function controlsView(page: PageDocument, { query, part = 1 }: Input, context: ToolContext): Promise<View> {
  const all = page.text.split('\n');
  const sought = query || (countTokens(page.text) > PASSAGE_TOKENS && context.question);
  const matching = sought ? await matchingControls(all, sought, context.signal) : [];
  const parts = partsOfLines(query || matching.length > 0 ? matching : all, context.resultTokens);
  checkPart(part, parts.length);
  const text = parts[part - 1]?.join('\n') ?? '';
  const whenEmpty = query ? 'No control matches. Leave out query to list them.' : 'The page shows no controls.';
  return { text, part, parts: parts.length, notes: text ? [] : [whenEmpty] };
}

async function pictureView(
  { url: address, view, ref, part = 1 }: Input,
  context: ToolContext,
  first: Note[] = [],
): Promise<PageReading> {
  const { url, title, dataUrl, pages, addresses, notes } = await context.pages.look({
    ref: view === 'picture' && !address ? ref : undefined,
    page: part,
  });
  checkPart(part, pages);
  context.show(dataUrl);
  const others = addresses.filter(({ length }) => length <= MAX_ADDRESS_LENGTH).slice(0, MOST_ADDRESSES);
  const text = others.length > 0 ? ['Images left out, each to be seen by its url:', ...others].join('\n') : '';
  return {
    url,
    title: clip(title, MAX_TITLE_LENGTH),
    text,
    part,
    parts: pages,
    ...noted([...first, ...notes], context),
  };
}

const VIEWS = { text: textView, rest: restView, links: linksView, controls: controlsView };
const LEADS = {
  text: t('Read'),
  rest: t('Read the rest of'),
  links: t('Read the links of'),
  controls: t('Read the controls of'),
  picture: t('Look at'),
};

export const readPage = defineTool({
  name: 'read_page',
  title: t('Read pages'),
  description:
    'Read the current page, a tab, or the url (fetched without login) of a page or document. query finds passages in all parts. View rest: comments, side bars. View picture: see the screen, a ref or a PDF page (part).',
  input: Input,
  output: PageReading,
  argumentKinds: { url: 'address', view: 'setting', query: 'keywords' },
  look: { icon: 'page', card: 'page' },
  level: 'read',
  perMinute: 60,
  timeoutMs: 120_000,
  replay: 'safe',
  touchesSites: true,
  touches: ({ tab, url }) => (url ? {} : { tab: tab ?? 'current' }),

  // Small models fill in every argument. An address says more than a tab beside it, and uses no login.
  async reach({ tab, url, view, query, part = 1 }, context) {
    if (view === 'picture')
      return { ...(await (url ? context.reachOfAddress(url) : context.reachOfTab(tab))), detail: { view } };
    if (view === 'controls') {
      if (url)
        throw new ToolError(
          'invalid_arguments',
          'Controls are read in a tab. Call open_page with the url, then read_page with view controls and no url.',
        );
      const reach = { ...(await context.reachOfTab(tab)), detail: { view } };
      // Values change all the time, so only later parts come from a copy.
      return part > 1 ? context.preferStored(reach) : reach;
    }
    const reach = await (url ? context.reachOfAddress(url) : context.reachOfTab(tab));
    return part > 1 || query || view === 'links' || view === 'rest' ? context.preferStored(reach) : reach;
  },

  async run(input, context) {
    if (input.view === 'picture') return pictureView(input, context);
    const page = await context.pages.read().catch((error) => {
      if (!(error instanceof ToolError && error.failure.code === 'no_text')) throw error;
    });
    if (!page) return pictureView(input, context, [SCAN]);
    const { notes, ...view } = await VIEWS[input.view ?? 'text'](page, input, context);
    if (view.text.includes('\ufffd')) notes.push(GARBLED);
    const title = clip(page.title, MAX_TITLE_LENGTH);
    const reading = { url: page.url, title, ...view, ...noted([...page.notes, ...notes], context) };
    if (input.view === 'controls') {
      const replaces = input.query || view.part > 1 ? 'none' : 'all';
      context.lists({ replaces, brief: { ...reading, text: withoutControls(view.text) } });
    }
    return reading;
  },

  describe({ view = 'text', query }, { source }, output) {
    const isFile = source?.id.startsWith(ATTACHMENT_SCHEME);
    const tail = [
      source && !isFile && t('on {site}', { site: source.label }),
      output &&
        output.parts > 1 &&
        (view !== 'text' || !query) &&
        t('(part {part} of {parts})', { part: output.part, parts: output.parts }),
    ];
    return {
      lead: view === 'picture' && output ? t('Looked at') : LEADS[view],
      subject:
        output?.title || (isFile ? source?.label : view === 'picture' && output ? t('a picture') : t('the page')),
      tail: tail.filter(Boolean).join(' ') || undefined,
    };
  },

  links({ url, text, note = '' }, { view }) {
    // A field may hold an address that the model typed itself.
    if (view === 'controls') return [url];
    return [url, ...(view === 'links' ? addressesInList(text) : addressesInText(text)), ...addressesInText(note)];
  },
});
