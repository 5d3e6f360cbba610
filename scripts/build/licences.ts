// Writes licences.txt from the files that really went into the bundles.
import { readdirSync, readFileSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { normalizePath, type Plugin } from 'vite';
import type { GeneratedPublicFile } from 'wxt';
import { CREDITS } from '../../ui/options/about/credits';

const MIT_TERMS = 'under the MIT licence, whose terms stand at the top of this file.';
const PACKAGE = /^.*\/node_modules\/(?:@[^/]+\/)?[^/]+/;
const LICENCE_FILE = /^(?:licen[cs]e|copying|notice)(?!.*\.(?:[cm]?[jt]s|map)$)/i;
const DECODERS = ['JBIG2', 'PDFJS_JBIG2', 'OPENJPEG', 'PDFJS_OPENJPEG'].map((name) =>
  readFileSync(`node_modules/pdfjs-dist/wasm/LICENSE_${name}`, 'utf8'),
);
/** Code that a package was built with, so that it has no files of its own to find. */
const BUILT_IN: Record<string, string> = {
  '@wllama/wllama': `It includes llama.cpp, © the ggml authors, and the runtime of Emscripten, © its authors, both ${MIT_TERMS}`,
  'pdfjs-dist': `It includes core-js, © Denis Pushkarev and CoreJS Company, ${MIT_TERMS}\n\n${DECODERS.join('\n\n')}`,
  '@sqlite.org/sqlite-wasm': `It includes SQLite, which is in the public domain, and the runtime of Emscripten, © its authors, ${MIT_TERMS}`,
};
const RULE = `\n\n${'='.repeat(80)}\n\n`;

/** One extension takes several Vite builds, and each worker one more, so they all add to the same set. */
export const noteBundled = (files: Set<string>): Plugin => ({
  name: 'note-bundled',
  generateBundle(_, bundle) {
    for (const output of Object.values(bundle)) {
      for (const id of output.type === 'chunk' ? output.moduleIds : output.originalFileNames)
        if (!id.startsWith('\0'))
          files.add(normalizePath(resolve(this.environment.config.root, id.replace(/\?.*/, ''))));
    }
  },
});

/** A package may hold another's work, such as character maps, with its own licence in a folder on the way to it. */
function licenceFiles(folder: string, home: string): string[] {
  const here = readdirSync(folder, { withFileTypes: true })
    .filter((entry) => entry.isFile() && LICENCE_FILE.test(entry.name))
    .map(({ name }) => join(folder, name));
  return folder === home ? here : [...licenceFiles(dirname(folder), home), ...here];
}

function notice(home: string, folders: Set<string>): string {
  const { name, version, license, author } = JSON.parse(readFileSync(join(home, 'package.json'), 'utf8'));
  const files = new Set([...folders].sort().flatMap((folder) => licenceFiles(folder, home)));
  const texts = [...files].map((file) => readFileSync(file, 'utf8').trim());
  if (texts.length === 0) {
    const terms = license === 'MIT' ? MIT_TERMS : `under ${license}: https://spdx.org/licenses/${license}.html`;
    if (!license) throw new Error(`${name} is bundled, but states no licence. Use another package.`);
    texts.push(`© ${author?.name ?? author ?? 'its contributors'}, ${terms}`);
  }
  if (BUILT_IN[name]) texts.push(BUILT_IN[name]);
  return [`${name} ${version}${license ? ` (${license})` : ''}`, ...texts].join('\n\n');
}

export function licences(root: string, bundled: Set<string>): GeneratedPublicFile {
  const packages = new Map<string, Set<string>>();
  for (const file of bundled) {
    const home = PACKAGE.exec(file)?.[0];
    if (home) packages.set(home, (packages.get(home) ?? new Set()).add(dirname(file)));
  }
  const notices = new Set([...packages].map(([home, folders]) => notice(home, folders)).sort());
  const credits = CREDITS.map(({ name, url, licence }) => `- ${name}: ${url}${licence ? ` (${licence.name})` : ''}`);
  const parts = [
    `Sidehand\n\n${readFileSync(join(root, 'LICENSE'), 'utf8').trim()}`,
    `Sidehand shows data from these services:\n\n${credits.join('\n')}\n\nIt includes the software below.`,
    ...notices,
  ];
  // Without the byte order mark, a browser guesses the encoding of a text file.
  return { relativeDest: 'licences.txt', contents: `\ufeff${parts.join(RULE)}\n` };
}
