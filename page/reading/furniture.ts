import type { Genre } from '@/page/reading/genre';
import { linkShare, measure } from '@/page/reading/measure';
import { type Box, boxesIn, headingLevel, oneLine, roleOf, textOf } from '@/page/reading/tree';

const anyOf = (list: string): RegExp => new RegExp(` (${list.trim().split(/\s+/).join('|').replaceAll('_', ' ?')})s? `);

/** Names that sites give to what is never their content. */
const NOISE = anyOf(`
  breadcrumb cookie_(?:banner|bar|notice|popup|law|modal|message) consent gdpr onetrust cookiebot skip_(?:link|to|nav)
  ad advert advertisement advertising adsbygoogle dfp outbrain taboola newsletter sharedaddy sharing pagination pager
  user_(?:extra|title|stat|banner|rank) message_signature reactions_bar mini_cart off_canvas`);
/** Names of navigation, believed where it is mostly links: a restaurant has a menu too. */
const CONTROLS = anyOf(`
  nav navbar navigation (?:mega|sub|main)?menu topbar toolbar toc share social dropdown drawer tag action login expand_link`);
const FILTERS = anyOf('filter facet refinement');
/** Names of what stands beside an article, but may be the point of another kind of page. */
const BESIDE = anyOf(`
  (?:right|left)?side_bar related recommended recommendation similar upsell cross_sell popular trending recirc\\w* promo
  subscribe sign_up popup modal author_(?:bio|box|info|card) about_author bio disclaimer feedback credit share
  social read_(?:more|next) more_(?:stories|from) sponsored`);
const FOOTER = anyOf('footer colophon');
const HEADER = anyOf('header masthead');
const COMMENTS = anyOf('comment_(?:area|list|section|wrap|thread) comments disqus');
const REVIEWS = anyOf('review');
const ELSEWHERE =
  /^(?:related|similar|recommended|you (?:may|might) (?:also )?(?:like|be interested|enjoy)|(?:customers|people) (?:also|who)|more (?:from|stories|articles|like this|posts)|recently viewed|(?:frequently|often) bought|pairs? (?:it |well )?with|complete (?:the|your) |shop the |most (?:popular|read)|read next|up next)\b/i;

const NEWEST = /^(?:\S+ ){0,2}(?:latest|recent|popular|trending)\b/i;

/** Classes that describe a state, a topic or a style rather than what the element is. */
const NOT_A_NAME =
  /^(?:has|no|not|with|without|is|tag|category|topic|show|hide|enable)[-_]|[-_](?:has|no|with)[-_]|[:[]/;

function namesOf(box: Box): string {
  const { element } = box;
  // A section's id is often made from its heading, and so names its subject.
  const subject = headingLevel(box) || boxesIn(box).slice(0, 2).some(headingLevel) || box.tag === 'dt';
  const names = `${element.getAttribute('class') ?? ''} ${(!subject && element.getAttribute('id')) || ''}`.split(/\s+/);
  const words = names.filter((name) => !NOT_A_NAME.test(name)).join(' | ');
  return ` ${words
    .replace(/([a-z])([A-Z])/g, '$1 $2')
    .toLowerCase()
    .replace(/[^a-z|]+/g, ' ')} `;
}

function leadingHeading(box: Box): string {
  for (let at: Box | undefined = box, level = 0; at && level < 6; level++) {
    if (headingLevel(at)) return at === box ? '' : oneLine(textOf(at));
    at = boxesIn(at).find((child) => measure(child).chars);
  }
  return '';
}

export const isAboutConsent = (box: Box): boolean => /cookie|consent|gdpr/i.test(namesOf(box) + textOf(box));

export interface Place {
  /** Inside the page's main element, an article or a section, where a header or footer belongs to that. */
  inContent: boolean;
  /** On a page that is mostly sentences, rather than an application, a table or a list. */
  amidProse: boolean;
  genre: Genre;
  /** Most of the page's text comes before it. */
  isLate: boolean;
}

/** The reason to take a box for the site's furniture rather than the page's content, if there is one. */
export function furnitureKind(box: Box, { inContent, amidProse, genre, isLate }: Place): string | undefined {
  const own = measure(box);
  if (own.hasMain) return undefined;
  const role = roleOf(box);
  const links = linkShare(box);
  if (box.tag === 'nav' || /^(?:navigation|search|menu|menubar|toolbar)$/.test(role))
    return own.hasTitle && links < 0.5 ? undefined : 'navigation';
  if (role === 'contentinfo' || (box.tag === 'footer' && !inContent)) return 'footer';
  if (own.hasTitle) return undefined;
  const names = namesOf(box);
  const noise = names.match(NOISE)?.[1];
  if (noise && !own.hasData) return noise;
  if (links > 0.6 && !own.hasData && CONTROLS.test(names)) return names.match(CONTROLS)?.[1];
  if (own.chars < 3 && names.includes(' avatar ')) return 'avatar';
  if (!inContent && own.links > 3 && (FOOTER.test(names) || (isLate && own.hasCopyright && links > 0.4)))
    return 'footer';
  const header = box.tag === 'header' || role === 'banner';
  if (!inContent && (header || HEADER.test(names)) && (links > 0.4 || (header && amidProse))) return 'header';
  if (amidProse && genre !== 'discussion' && COMMENTS.test(names)) return 'comments';
  // The rating beside the price is short; the reviews themselves are a product's comments.
  if (
    amidProse &&
    genre === 'product' &&
    own.chars > 400 &&
    (REVIEWS.test(names) || /^(?:\w+ ){0,2}reviews\b/i.test(leadingHeading(box)))
  )
    return 'comments';
  if (own.hasData) return undefined;
  if (own.prose < own.chars * 0.2 && FILTERS.test(names)) return 'filters';
  const heading = own.links > 1 && (links > 0.15 || genre !== 'unknown') ? leadingHeading(box) : '';
  if (ELSEWHERE.test(heading) || (isLate && amidProse && NEWEST.test(heading))) return 'elsewhere';
  if (role === 'dialog' && !box.pinned) return 'closed dialog';
  if (!amidProse && links < 0.4) return undefined;
  // An order's total and a product's price often stand in a side bar.
  if (own.hasPrice && links < 0.3 && genre !== 'article' && (box.tag === 'aside' || /side ?bar/.test(names)))
    return undefined;
  if (box.tag === 'aside' || role === 'complementary') return inContent && links < 0.25 ? undefined : 'aside';
  return names.match(BESIDE)?.[1];
}
