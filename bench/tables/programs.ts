import { execFile, spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';

export const sqliteVersion = spawnSync('sqlite3', ['--version'], { encoding: 'utf8' }).stdout?.split(' ')[0];

/** Each round's milliseconds by the program's own timer, on a typed table that it already holds in memory. */
export function timeSqlite(csv: string, sql: string, rounds: number) {
  const cwd = mkdtempSync(join(tmpdir(), 'sidehand-bench-'));
  try {
    writeFileSync(join(cwd, 'sales.csv'), csv);
    const input = [
      'CREATE TABLE sales (invoice TEXT, date TEXT, customer TEXT, status TEXT, quantity INTEGER, amount REAL);',
      '.import --csv --skip 1 sales.csv sales',
      '.timer on',
      ...Array(rounds).fill(`${sql};`),
    ].join('\n');
    const { stdout, stderr } = spawnSync('sqlite3', ['-bail', ':memory:'], { cwd, input, encoding: 'utf8' });
    if (stderr) throw new Error(stderr);
    return [...stdout.matchAll(/Run Time: real ([\d.]+)/g)].map(([, seconds]) => Number(seconds) * 1000);
  } finally {
    rmSync(cwd, { recursive: true });
  }
}

/** The resident memory of a process and all below it. NaN where there is no `ps`. */
async function megabytesOf(root: number) {
  const { stdout } = await promisify(execFile)('ps', ['-A', '-o', 'pid=,ppid=,rss=']).catch(() => ({ stdout: '' }));
  const processes = stdout.split('\n').map((line) => line.trim().split(/\s+/).map(Number));
  const under = (pid: number): number =>
    processes.reduce(
      (sum, [id, parent, kilobytes]) => sum + (id === pid ? kilobytes : parent === pid ? under(id) : 0),
      0,
    );
  return under(root) / 1024 || Number.NaN;
}

/** How far the memory rose above where it began. */
export async function peakGrowth(root: number, work: () => Promise<unknown>) {
  const before = await megabytesOf(root);
  const samples: Promise<number>[] = [];
  const timer = setInterval(() => samples.push(megabytesOf(root)), 250);
  await work().finally(() => clearInterval(timer));
  return Math.max(...(await Promise.all([...samples, megabytesOf(root)]))) - before;
}
