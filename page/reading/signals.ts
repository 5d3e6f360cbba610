// What is known of each text before any is judged. The fitted trees go by these, so a change here needs a new fit.
import { oneLine } from '@/lib/text';
import { namesOf, type Outline, PRICE } from '@/page/reading/outline';
import { around, endsSentence, linkShare, type Part, sum, type Template } from '@/page/reading/parts';
import { headingLevel } from '@/page/reading/tree';

export type Signals = Record<string, number>;

const SAMPLE = 600;
const FAR = 12;

/** Each is a signal: how many levels up the nearest part is whose tag, class or id says so. */
const NAMED = Object.entries({
  content: /content|entry|prose|rich.?text|markdown|\brte\b|wysiwyg/i,
  article: /^article |article|story|\bpost\b|post.?(?:body|text)|message|answer/i,
  product: /product|pdp/i,
  details: /description|detail|spec|feature|overview|accordion|\btabs?\b/i,
  card: /card|tile|result|listing|grid|teaser/i,
  head: /^header |header|masthead|topbar/i,
  foot: /^footer |footer|copyright|legal|disclaimer|disclosure/i,
  menu: /^nav |menu|nav|breadcrumb|paginat|\btoc\b/i,
  side: /^aside |sidebar|aside|\brail|filter|facet/i,
  opinions: /comment(?!ary)|(?<!p)review|rating|testimonial/i,
  byline: /author|byline|\bmeta|date|user|profile|signature|\btags?\b/i,
  overlay: /modal|popup|drawer|cookie|consent|dialog|cart/i,
  caption: /^fig|caption|credit/i,
  faq: /faq|question/i,
  list: /^li /,
  quote: /^blockquote |quote/i,
});
const APPEAL =
  /cookie|privacy|©|copyright|subscri|sign (?:up|in)|log ?in|newsletter|rights reserved|affiliate|contact us|javascript/i;

interface Lineage {
  depth: number;
  named: number[];
  /** The smallest parts around it that have 300, 1,500 and 6,000 characters. */
  near: Part[];
  /** The nearest of those around it that are one of several alike. */
  record?: Part;
  /** The nearest part that holds both it and the title. */
  withTitle?: Part;
}

const NEAR_CHARS = [300, 1500, 6000];
const share = (count: number, of: number): number => count / (of || 1);
const countOf = (text: string, pattern: RegExp): number => text.match(pattern)?.length ?? 0;

function lineagesOf({ parts, title }: Outline): Map<Part | undefined, Lineage> {
  const lineages = new Map<Part | undefined, Lineage>();
  const overTitle = around(title ? [title] : []);
  const matches = new Map<string, boolean[]>();
  for (const part of parts) {
    const outer = lineages.get(part.parent);
    // The classes of <html> and <body> name the whole site.
    const names = !outer || part.box.tag === 'body' ? '' : `${part.box.tag} ${namesOf(part.box).slice(0, SAMPLE)}`;
    const own = matches.get(names) ?? NAMED.map(([, pattern]) => pattern.test(names));
    matches.set(names, own);
    lineages.set(part, {
      depth: (outer?.depth ?? 0) + 1,
      named: own.map((is, index) => (is ? 0 : Math.min(FAR, (outer?.named[index] ?? FAR) + 1))),
      near: NEAR_CHARS.map((chars, index) => (part.all.chars < chars && outer?.near[index]) || part),
      record: part.siblings >= 3 && part.own.chars < part.all.chars ? part : outer?.record,
      withTitle: overTitle.has(part) ? part : outer?.withTitle,
    });
  }
  return lineages;
}

function ofPage({ parts, texts, genre, proseShare, price }: Outline): Signals {
  const { all } = parts[0] as Part;
  return {
    isThread: Number(genre === 'discussion'),
    isProduct: Number(genre === 'product'),
    hasPrice: Number(Boolean(price)),
    pageChars: all.chars,
    pageLinks: linkShare(all),
    proseShare,
    pagePrices: sum(texts, ({ text }) => Number(PRICE.test(text.slice(0, SAMPLE)))),
  };
}

function ofText({ box, own }: Part, text: string): Signals {
  const sample = text.slice(0, SAMPLE);
  return {
    chars: own.chars,
    links: linkShare(own),
    endsSentence: Number(endsSentence(text)),
    stops: share(countOf(sample, /[.,;!?，。]/g), sample.length),
    digits: share(countOf(sample, /\d/g), sample.length),
    capitals: share(countOf(sample, /\p{Lu}/gu), sample.length),
    isAppeal: Number(APPEAL.test(sample)),
    heading: headingLevel(box),
    isParagraph: Number(box.tag === 'p'),
  };
}

/** One for each of the outline's texts. */
export function signalsOf(outline: Outline): Signals[] {
  const { parts, texts, title } = outline;
  const [root] = parts;
  if (!root) return [];
  const page = ofPage(outline);
  const lineages = lineagesOf(outline);
  const lines = texts.map(({ text }) => oneLine(text));
  const copies = new Map<string, number>();
  for (const line of lines) copies.set(line, (copies.get(line) ?? 0) + 1);
  const alike = new Map<Template, { chars: number; linked: number; prose: number }>();
  for (const { template, all } of parts) {
    const { chars = 0, linked = 0, prose = 0 } = alike.get(template) ?? {};
    alike.set(template, { chars: chars + all.chars, linked: linked + all.linked, prose: prose + all.prose });
  }
  const toTitle = texts.slice(0, title ? texts.indexOf(title) : 0);
  const start = { chars: sum(toTitle, ({ own }) => own.chars), prose: sum(toTitle, ({ own }) => own.prose) };
  const passed = { chars: 0, prose: 0, headings: 0 };
  let section = { level: 0, from: 0 };

  return texts.map((part, index) => {
    const text = lines[index] ?? '';
    const { depth, named, near, record, withTitle } = lineages.get(part) as Lineage;
    const level = headingLevel(part.box);
    if (level) {
      section = { level, from: passed.chars };
      passed.headings += Number(passed.chars >= start.chars);
    }
    const [kin = part.all, records] = [alike.get(part.template), record && alike.get(record.template)];
    const signals: Signals = {
      ...page,
      ...ofText(part, text),
      copies: copies.get(text) ?? 1,
      inFrame: Number(outline.frame.has(part)),
      inFurniture: Number(outline.furniture.has(part)),
      inComments: Number(outline.comments.has(part)),
      outsideMain: Number(outline.outsideMain.has(part)),
      place: share(passed.chars, root.all.chars),
      proseAfter: root.all.prose - passed.prose,
      fromTitle: passed.chars - start.chars,
      proseFromTitle: passed.prose - start.prose,
      headingsFromTitle: passed.headings,
      withTitle: share(withTitle?.all.chars ?? 0, root.all.chars),
      belowTitle: depth - (lineages.get(withTitle)?.depth ?? 0),
      besideTitle: (lineages.get(title)?.depth ?? 0) - (lineages.get(withTitle)?.depth ?? 0),
      sectionLevel: section.level,
      fromHeading: passed.chars - section.from,
      kin: part.template.count,
      kinChars: share(kin.chars, part.template.count),
      kinLinks: linkShare(kin),
      kinShare: share(kin.chars, root.all.chars),
      kinProse: share(kin.prose, root.all.prose),
      parentChars: part.parent?.all.chars ?? 0,
      parentProse: share(part.parent?.all.prose ?? 0, root.all.prose),
      records: record?.siblings ?? 0,
      recordChars: record?.all.chars ?? 0,
      recordLinks: records ? linkShare(records) : 0,
      recordShare: share(records?.chars ?? 0, root.all.chars),
    };
    for (const [place, { all }] of near.entries()) {
      signals[`nearLinks${place}`] = linkShare(all);
      signals[`nearProse${place}`] = share(all.prose, all.chars);
      signals[`nearShare${place}`] = share(all.prose, root.all.prose);
    }
    for (const [place, [name]] of NAMED.entries()) signals[name] = named[place] ?? FAR;
    passed.chars += part.own.chars;
    passed.prose += part.own.prose;
    return signals;
  });
}
