import { execFile, type SpawnOptions, spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { promisify } from 'node:util';
import type { Page as PlaywrightPage } from 'playwright-core';
import type { Page } from 'puppeteer-core';
import { onPath, ROOT } from '@/scripts/browsers';
import { until } from '@/tests/support/view';

export const run = promisify(execFile);
export const LOGIN = { name: 'robin', password: 'lamps-and-ferries' };
const START_MS = 120_000;

/** What an application holds that a job might change: each thing's fields, by the thing's name. */
export type State = Record<string, Record<string, string | number | null>>;

export interface Application {
  url: string;
  /** The form that signs in, and its fields' selectors. */
  login?: { path: string; name: string; password: string };
  state(): Promise<State>;
  /** Back to the seeded data, while it runs. */
  reset(): Promise<void>;
  stop(): Promise<void>;
}

/** Starts an application on a loopback port, with its data in an empty folder. */
export type Starter = (folder: string, port: number) => Promise<Application>;

export async function signIn(page: Page | PlaywrightPage, { url, login }: Application) {
  if (!login) return;
  await page.goto(url + login.path);
  await page.type(login.name, LOGIN.name);
  await page.type(login.password, LOGIN.password);
  await Promise.all([page.waitForNavigation(), page.keyboard.press('Enter')]);
}

export function program(names: string[], advice: string) {
  const found = names.map(onPath).find(Boolean);
  if (!found) throw new Error(`These jobs need ${names[0]}, which is not on the PATH. ${advice}`);
  return found;
}

export const PYTHON_ADVICE =
  'Install Python 3.10 or later with its venv module (sudo apt-get install python3-venv, or brew install python).';
export const python = () => program(['python3', 'python'], PYTHON_ADVICE);

/** Gives the folder in `.cache/` that holds these packages, and has `install` fill it the first time. */
export async function installed(packages: string[], install: (folder: string) => Promise<unknown>) {
  const folder = join(ROOT, '.cache', 'jobs', packages.join('_').replace(/[=@]+/g, '-'));
  const mark = join(folder, 'installed');
  if (existsSync(mark)) return folder;
  console.log(`Installing ${packages.join(', ')} in ${folder}`);
  await install(folder);
  await writeFile(mark, '');
  return folder;
}

/** Starts a server, and once it answers at `url` gives the function that stops it. */
export async function startServer(url: string, command: string, args: string[], options: SpawnOptions) {
  const server = spawn(command, args, options);
  const exited = once(server, 'exit');
  let log = '';
  for (const stream of [server.stdout, server.stderr]) stream?.on('data', (text) => (log = (log + text).slice(-4000)));
  async function stop() {
    server.kill();
    await exited;
  }
  async function answers() {
    if (server.exitCode !== null) throw new Error(`${command} ended at its start:\n${log}`);
    return fetch(url).catch(() => undefined);
  }
  await until(async () => `${url} to answer:\n${log}`, answers, START_MS).catch(async (error) => {
    await stop();
    throw error;
  });
  return stop;
}

const COPY = 'import sqlite3, sys; sqlite3.connect(sys.argv[1]).backup(sqlite3.connect(sys.argv[2]))';
const READ = `import json, re, sqlite3, sys
db = sqlite3.connect(sys.argv[1])
db.row_factory = sqlite3.Row
db.create_function('erase', 2, lambda pattern, text: re.sub(pattern, '', text))
print(json.dumps([dict(row) for query in sys.argv[2:] for row in db.execute(query)]))`;

/** Keeps a copy of a freshly seeded SQLite file. Each query names its rows in a column `thing`, and may use `erase(pattern, text)`. */
export async function seeded(file: string, queries: string[]): Promise<Pick<Application, 'state' | 'reset'>> {
  const copy = `${file}.seeded`;
  await run(python(), ['-c', COPY, file, copy]);
  return {
    reset: async () => void (await run(python(), ['-c', COPY, copy, file])),
    async state() {
      const rows: State[string][] = JSON.parse((await run(python(), ['-c', READ, file, ...queries])).stdout);
      const state: State = {};
      // A thing that was made twice must not pass for one.
      for (const { thing, ...fields } of rows) state[`${thing}` in state ? `${thing}, again` : `${thing}`] = fields;
      return state;
    },
  };
}
