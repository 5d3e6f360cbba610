// Finds every text that the code gives to `t`, `forBoth` and `plural`.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { globSync } from 'tinyglobby';
import { type ESTree, parseSync, Visitor } from 'vite';
import { SOURCE_FOLDERS } from './source-folders';

export interface Use {
  /** The key of its translations: for a plural, the text for many. */
  text: string;
  /** Only a plural has it. */
  one?: string;
  file: string;
}

export interface Collected {
  uses: Use[];
  /** `file:line` of each call whose text cannot be known before it runs. */
  unreadable: string[];
}

const SOURCES = [`${SOURCE_FOLDERS}/**/*.{ts,tsx}`, 'scripts/build/manifest.ts'];

function literal(node: ESTree.Argument | undefined): string | undefined {
  if (node?.type === 'Literal' && typeof node.value === 'string') return node.value;
  if (node?.type === 'TemplateLiteral' && node.expressions.length === 0)
    return node.quasis[0]?.value.cooked ?? undefined;
}

export function wordsIn(file: string, code: string): Collected {
  const found: Collected = { uses: [], unreadable: [] };
  if (!code.includes("/words'")) return found;
  const { program, module } = parseSync(file, code);
  const imported = new Map(
    module.staticImports
      .filter(({ moduleRequest }) => moduleRequest.value.endsWith('/words'))
      .flatMap(({ entries }) => entries.map(({ localName, importName }) => [localName.value, importName.name])),
  );
  new Visitor({
    CallExpression({ callee, arguments: args, start }) {
      const name = callee.type === 'Identifier' && imported.get(callee.name);
      if (name !== 't' && name !== 'forBoth' && name !== 'plural') return;
      const [text, one] = name !== 'plural' ? [literal(args[0])] : [literal(args[2]), literal(args[1])];
      if (text && (one || name !== 'plural')) found.uses.push({ text, one, file });
      else found.unreadable.push(`${file}:${code.slice(0, start).split('\n').length}`);
    },
  }).visit(program);
  return found;
}

export function collectWords(root: string): Collected {
  const files = globSync(SOURCES, { cwd: root }).sort();
  const found = files.map((file) => wordsIn(file, readFileSync(join(root, file), 'utf8')));
  return { uses: found.flatMap(({ uses }) => uses), unreadable: found.flatMap(({ unreadable }) => unreadable) };
}
