import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { freePort } from '@/scripts/free-port';
import type { Application } from './application';
import { startComponents, startShop, startWagtail } from './django';
import { startGitea } from './gitea';

const STARTERS = { django: startShop, gitea: startGitea, wagtail: startWagtail, components: startComponents };
export type ApplicationName = keyof typeof STARTERS;
export type Applications = Record<string, Application>;

/** Installs, seeds and starts the applications that these jobs are in, and leaves nothing of them running. */
export async function withApplications(
  jobs: { application: ApplicationName }[],
  work: (applications: Applications) => Promise<void>,
) {
  const applications: Applications = {};
  const folders: string[] = [];
  try {
    for (const name of new Set(jobs.map(({ application }) => application))) {
      const folder = await mkdtemp(join(tmpdir(), `sidehand-${name}-`));
      folders.push(folder);
      applications[name] = await STARTERS[name](folder, await freePort());
    }
    await work(applications);
  } finally {
    for (const { stop } of Object.values(applications)) await stop();
    for (const folder of folders) await rm(folder, { recursive: true, force: true });
  }
}
