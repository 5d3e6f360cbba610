// Everyday jobs in applications that we did not write, through the built extension and by a Playwright script.
import { writeFile } from 'node:fs/promises';
import { command } from '@/scripts/command';
import { withApplications } from './jobs/apps';
import { byScript } from './jobs/by-script';
import { bySidehand } from './jobs/by-sidehand';
import { optionsFrom } from './jobs/options';
import { printReport, type Score, verdictOf } from './jobs/report';

await command(async (args) => {
  const { jobs, browser, endpoint, out } = optionsFrom(args);
  await withApplications(jobs, async (applications) => {
    const scripts = await byScript(jobs, applications);
    const scores: Score[] = [];
    try {
      for await (const { id, ...runs } of bySidehand(jobs, applications, browser, endpoint)) {
        const score = { id, ...runs, script: scripts[id] };
        scores.push(score);
        console.log(verdictOf(score));
        if (out) await writeFile(out, JSON.stringify(scores, null, 2));
      }
    } finally {
      if (scores.length > 0) printReport(scores, browser, endpoint?.model);
    }
  });
});
