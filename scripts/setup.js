// Plain JavaScript with no imports from packages: on a fresh clone this is what installs them.
import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';

const [major, minor] = process.versions.node.split('.').map(Number);
if (major < 20 || (major === 20 && minor < 19)) {
  console.error(`Sidehand needs Node 20.19 or later, and this is ${process.version}. Get it from https://nodejs.org`);
  process.exit(1);
}

function run(command) {
  const { status } = spawnSync(command, { shell: true, stdio: 'inherit' });
  if (status !== 0) process.exit(status ?? 1);
}

const packagesIn = (lockfile) => (existsSync(lockfile) ? JSON.parse(readFileSync(lockfile, 'utf8')).packages : {});

// npm writes its record last, so an install that was interrupted has none.
const installed = packagesIn('node_modules/.package-lock.json');
const outdated = Object.entries(packagesIn('package-lock.json')).some(
  ([path, { version, optional }]) => path && !optional && installed[path]?.version !== version,
);
if (outdated) {
  console.log('Installing packages…');
  run('npm ci --include=dev --no-audit --no-fund --loglevel=error');
}

// tsconfig.json extends this generated file, and no TypeScript runs without it.
if (!existsSync('.wxt/tsconfig.json')) run('wxt prepare');
