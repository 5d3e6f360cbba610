// genai-prices carries its table in its code. A third of it is prose and rules that Sidehand never reads.
import { waitForUpdate } from '@pydantic/genai-prices';
import type { Plugin } from 'vite';

const UNREAD = new Set(['description', 'extractors', 'name', 'price_comments', 'pricing_urls']);
/** The first statement of the package's one file. */
const TABLE = /^const (\w+) = \[\n.*?\n\]/s;

export const trimPriceTable = (): Plugin => ({
  name: 'trim-price-table',
  transform: {
    filter: { id: /@pydantic\/genai-prices\/dist\/index\.js$/ },
    async handler(code) {
      const table = JSON.stringify(await waitForUpdate(), (key, value: unknown) =>
        UNREAD.has(key) ? undefined : value,
      );
      if (!TABLE.test(code)) this.error('genai-prices no longer starts with its table.');
      return { code: code.replace(TABLE, (_, name) => `const ${name} = ${table}`), map: null };
    },
  },
});
