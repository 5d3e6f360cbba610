// Checks the last commit as others will get it: as a clone, as the store packages and as the source archive.
import assert from 'node:assert/strict';
import { execSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { mkdirSync, mkdtempSync, openAsBlob, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { BlobReader, ZipReader } from '@zip.js/zip.js';
import { globSync } from 'tinyglobby';
import { ROOT } from './browsers';
import { command } from './command';

const MAIN_JOB = 'npm test -- tests/browser/spine.test.ts';

function run(line: string, cwd: string, build?: string): void {
  console.log(`\n${cwd}> ${line}`);
  execSync(line, { cwd, stdio: 'inherit', env: { ...process.env, SIDEHAND_BUILD: build } });
}

async function unpack(clone: string, kind: string, into: string): Promise<void> {
  const [zip] = globSync(`.output/*-${kind}.zip`, { cwd: clone, absolute: true });
  assert(zip, `npm run zip made no ${kind} archive.`);
  for (const entry of await new ZipReader(new BlobReader(await openAsBlob(zip))).getEntries()) {
    if (entry.directory) continue;
    const file = join(into, entry.filename);
    mkdirSync(dirname(file), { recursive: true });
    writeFileSync(file, new Uint8Array(await entry.arrayBuffer()));
  }
}

const filesIn = (folder: string): string[] => globSync('**', { cwd: folder, dot: true }).sort();

const manifestIn = (folder: string): { key?: string } =>
  JSON.parse(readFileSync(join(folder, 'manifest.json'), 'utf8'));

/** Each file with its hash, taking the manifest without its key. */
function fingerprint(folder: string): string[] {
  return filesIn(folder).map((file) => {
    const content =
      file === 'manifest.json'
        ? JSON.stringify({ ...manifestIn(folder), key: undefined })
        : readFileSync(join(folder, file));
    return `${file} ${createHash('sha256').update(content).digest('hex')}`;
  });
}

await command(async () => {
  const scratch = mkdtempSync(join(tmpdir(), 'sidehand-release-'));
  const clone = join(scratch, 'clone');
  const packages = join(scratch, 'packages');
  const source = join(scratch, 'source');

  run(`git clone --quiet ${pathToFileURL(ROOT)} clone`, scratch);
  run(MAIN_JOB, clone);

  run('npm run zip', clone);
  await unpack(clone, 'chrome', join(packages, 'chrome-mv3'));
  await unpack(clone, 'firefox', join(packages, 'firefox-mv3'));
  assert(!manifestIn(join(packages, 'chrome-mv3')).key, "Chrome's store package carries the manifest's key.");
  assert(manifestIn(join(clone, '.output', 'chrome-mv3')).key, 'The unpacked Chrome build has lost its key.');
  run('npm run lint:firefox', clone);
  run(MAIN_JOB, clone, packages);

  await unpack(clone, 'sources', source);
  const committed = execSync('git ls-files', { cwd: clone, encoding: 'utf8' }).trim().split('\n');
  assert.deepEqual(filesIn(source), committed.sort());
  run('npm install', source);
  run('npm run build', source);
  for (const build of ['chrome-mv3', 'firefox-mv3'])
    assert.deepEqual(fingerprint(join(source, '.output', build)), fingerprint(join(packages, build)));

  rmSync(scratch, { recursive: true });
  console.log('\nThe clone and both packages run the main job, and the source archive builds the same files.');
});
