import { chromium, type Page } from 'playwright-core';
import { errorText } from '@/lib/error-text';
import { findBrowser } from '@/scripts/browsers';
import type { Applications } from './apps';
import { type Application, signIn } from './apps/application';
import { type Job, missesOf } from './job';

export type ScriptRun = Awaited<ReturnType<typeof runScript>>;

async function runScript(page: Page, job: Job, { url, reset, state }: Application) {
  await reset();
  const before = await state();
  await page.goto(url + job.start);
  const start = performance.now();
  const answer = await job.script(page).catch((error) => new Error(errorText(error)));
  const ms = performance.now() - start;
  return { ms, misses: answer instanceof Error ? [answer.message] : missesOf(job, before, await state(), `${answer}`) };
}

/** Each job's script is timed on its second run, as Sidehand is. Playwright drives no Firefox but its own build. */
export async function byScript(jobs: Job[], applications: Applications) {
  const browser = await chromium.launch({
    executablePath: await findBrowser('chrome'),
    args: ['--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1', '--disable-gpu'],
  });
  try {
    const page = await browser.newPage({ reducedMotion: 'reduce' });
    page.setDefaultTimeout(15_000);
    page.on('dialog', (dialog) => dialog.accept());
    for (const application of Object.values(applications)) await signIn(page, application);
    const runs: Record<string, ScriptRun> = {};
    for (const job of jobs) {
      if (!job.rows) await runScript(page, job, applications[job.application]);
      runs[job.id] = await runScript(page, job, applications[job.application]);
    }
    return runs;
  } finally {
    await browser.close();
  }
}
