// What an empty chat suggests. It goes by the tab's address and title alone: the page is not read.
import {
  Calculator,
  CloudSun,
  FileText,
  Languages,
  Layers,
  Lightbulb,
  ListChecks,
  type LucideIcon,
  Search,
  ShoppingBag,
  Table2,
  TextQuote,
} from 'lucide-preact';
import { t } from '@/lib/words';
import { isBlocked } from '@/permissions/rules';
import { siteOf } from '@/permissions/sites';
import type { SiteRule, Tab } from '@/schema/policy';

export interface Idea {
  icon: LucideIcon;
  label: string;
  /** What it puts in the box. The user still sends it. */
  text: string;
}

type PageKind = 'pdf' | 'search' | 'shop' | 'article' | 'other' | 'none';

const SEARCH_TERMS = ['q', 'query', 'search', 'search_query', 's', 'k', 'wd', 'text', 'keyword', 'keywords', '_nkw'];
const SHOP_HOST = /(?:^|\.)(?:shop|store|amazon|ebay|etsy|aliexpress|walmart|ozon|wildberries|taobao|tmall|jd)\./;
const SHOP_PATH = /\/(?:products?|dp|itm|listing|shop|goods|cart|basket)(?:\/|$)/i;
const ARTICLE_PATH = /\/(?:wiki|articles?|blog|news|posts?|story|docs?|abs|20\d\d)\/.|(?:[^/-]+-){3}/i;

/** A page of the browser's own, or of a blocked site, is as good as none. */
export function kindOfPage(tab: Tab | undefined, rules: SiteRule[]): PageKind {
  const site = tab && siteOf(tab.url);
  if (!tab || !site || isBlocked(rules, site)) return 'none';
  const { hostname, pathname, searchParams } = new URL(tab.url);
  if (/\.pdf$|\/pdf\//i.test(pathname) || /\.pdf$/i.test(tab.title)) return 'pdf';
  const isShop = SHOP_HOST.test(hostname) || SHOP_PATH.test(pathname);
  const isSearchPath = /^\/?$|search|results|\/s(?:ch)?(?:\/|$)/i.test(pathname);
  if (isSearchPath && SEARCH_TERMS.some((name) => searchParams.get(name))) return 'search';
  if (isShop) return 'shop';
  return ARTICLE_PATH.test(pathname) ? 'article' : 'other';
}

const summary = (icon: LucideIcon, label: string, focus = ''): Idea => ({ icon, label, text: `/summarize ${focus}` });

const SUMMARISE = summary(TextQuote, t('Summarise this page'));
const EXPLAIN = { icon: Lightbulb, label: t('Explain it in plain words'), text: '/explain ' };
const TRANSLATE = { icon: Languages, label: t('Translate it'), text: '/translate ' };
const COMPARE = { icon: Layers, label: t('Compare open tabs'), text: `${t('Compare')} @` };

export const WITHOUT_MODEL: Idea[] = [
  { icon: CloudSun, label: t('Check the weather'), text: '/weather ' },
  { icon: Calculator, label: t('Calculate or convert'), text: '/calc ' },
];

const IDEAS: Record<PageKind, Idea[]> = {
  article: [SUMMARISE, EXPLAIN, TRANSLATE],
  pdf: [
    summary(FileText, t('Summarise this PDF')),
    summary(ListChecks, t('List its key facts'), t('List the key figures, dates and obligations.')),
    EXPLAIN,
  ],
  shop: [
    summary(ShoppingBag, t('Weigh the pros and cons'), t('Give the price, the pros and the cons.')),
    COMPARE,
    {
      icon: Table2,
      label: t('Save products to a table'),
      text: t('Save the products on this page to a table, with their prices.'),
    },
  ],
  search: [
    summary(Search, t('Sum up these results'), t('Say what the results agree on, and which are worth opening.')),
    {
      icon: Table2,
      label: t('Save results to a table'),
      text: t('Save the results on this page to a table, with their links.'),
    },
  ],
  other: [SUMMARISE, COMPARE],
  none: [{ icon: Search, label: t('Search the web'), text: `${t('Search the web for:')} ` }, COMPARE],
};

/** The page's ideas, then the user's own, then those that fit anywhere: four or five in all. */
export function ideasFor(kind: PageKind, own: Idea[]): Idea[] {
  const fitting = [...IDEAS[kind], ...own];
  return [...fitting, ...WITHOUT_MODEL].slice(0, fitting.length > 4 ? 5 : 4);
}
