import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { onPath, ROOT } from '@/scripts/browsers';
import { until } from '@/tests/support/view';

export const run = promisify(execFile);
export const CACHE = join(ROOT, '.cache');

/** The one on the PATH, or else conda-forge's, which is installed the first time. */
export async function programOf(name: string, condaPackage: string) {
  const prefix = join(CACHE, condaPackage);
  const cached = join(prefix, 'bin', name);
  const present = onPath(name) ?? [cached].find(existsSync);
  if (present) return present;
  const conda = ['micromamba', 'mamba', 'conda'].map(onPath).find(Boolean);
  if (!conda) throw new Error(`This needs ${name}. Install ${condaPackage} or micromamba, and run it again.`);
  console.log(`Installing ${condaPackage} from conda-forge in ${prefix}`);
  await run(conda, [
    'create',
    '-y',
    '-q',
    '-p',
    prefix,
    '--override-channels',
    '-c',
    'conda-forge',
    `${condaPackage}=*=cpu*`,
  ]);
  return cached;
}

/** Starts a server, and gives what `readyUrl` answers once it does. */
export async function startServer(program: string, args: string[], readyUrl: string, env = process.env) {
  const server = spawn(program, args, { env });
  const exited = once(server, 'exit');
  let log = '';
  for (const stream of [server.stdout, server.stderr]) stream.on('data', (text) => (log += text));
  async function stop() {
    server.kill();
    await exited;
  }
  const probe = () =>
    fetch(readyUrl).then(
      (response) => response.ok && response.json(),
      () => undefined,
    );
  const about = await until(async () => `${program} to start:\n${log}`, probe, 120_000).catch(async (error) => {
    await stop();
    throw error;
  });
  return { about, log: () => log, stop };
}
