import { defineUnlistedScript } from 'wxt/utils/define-unlisted-script';
import { highlightQuote } from '@/page/highlight';
import type { QuoteWorld } from '@/schema/reading/quote';

export default defineUnlistedScript(() => {
  (globalThis as QuoteWorld).highlightQuote = (quote) => highlightQuote(document, quote);
});
