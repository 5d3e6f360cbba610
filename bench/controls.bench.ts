import { reportGrowth } from './acting/growth';
import { reportPrompts } from './acting/prompts';
import { reportSnapshots } from './acting/snapshots';
import { FOLDER, hasPages } from './reading/pages';

await reportPrompts();
await reportGrowth();
// A number limits the run to that many pages.
if (hasPages) await reportSnapshots(Number(process.argv[2] ?? Number.POSITIVE_INFINITY));
else console.log(`Skipped the saved pages: they are not in ${FOLDER}.`);
