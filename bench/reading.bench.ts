import { openBareBrowser } from '@/tests/support/bare-browser';
import { reportGrowth } from './reading/growth';
import { FOLDER, hasPages } from './reading/pages';
import { reportPdfs } from './reading/pdfs';
import { reportQuality } from './reading/quality';

const PARTS = ['pages', 'pdfs', 'growth'];
const parts = process.argv.length > 2 ? process.argv.slice(2) : PARTS;
const unknown = parts.find((part) => !PARTS.includes(part));
if (unknown) throw new Error(`There is no part "${unknown}". Choose from: ${PARTS.join(', ')}.`);

const browser = await openBareBrowser('chrome');
try {
  console.log(`${browser.version}\n`);
  for (const part of parts) {
    if (part === 'growth') await reportGrowth(browser);
    else if (part === 'pdfs') await reportPdfs();
    else if (hasPages) await reportQuality(browser);
    else console.log(`Skipped the pages: they are not in ${FOLDER}.\n`);
  }
} finally {
  await browser.close();
}
