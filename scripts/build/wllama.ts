// wllama starts its workers from `blob:` addresses, which an extension may not run. This ships them as files.
import { readFileSync } from 'node:fs';
import { runInNewContext } from 'node:vm';
import type { Plugin } from 'vite';
import type { GeneratedPublicFile } from 'wxt';

const ENTRY = 'node_modules/@wllama/wllama/esm/index.js';
const [ENGINE, THREAD] = ['wllama/engine.js', 'wllama/thread.js'];

/** The engine's options travel in its worker's name. */
const EDITS: [RegExp, string][] = [
  [
    /createWorker\(completeCode\)/,
    `new Worker("/${ENGINE}", { type: "module", name: JSON.stringify({ ...runOptions, noWebGPU: this.resources.noWebGPU }) })`,
  ],
  [/new Blob\(\[moduleCode\], \{ type: "text\/javascript" \}\)/, `"/${THREAD}"`],
  [/^(var (?:LLAMA_CPP_WORKER|WLLAMA_EMSCRIPTEN)_CODE = ).*$/gm, '$1"";'],
  // Its way out for older browsers is code from a CDN.
  [/"https:\/\/cdn\.jsdelivr\.net\/[^"]*"/g, '""'],
];

export const fitWllama = (): Plugin => ({
  name: 'fit-wllama',
  transform: {
    filter: { id: /@wllama\/wllama\/esm\/index\.js$/ },
    handler(original) {
      const code = EDITS.reduce((edited, [pattern, replacement]) => {
        if (edited.search(pattern) < 0) this.error(`wllama no longer has ${pattern}.`);
        return edited.replace(pattern, replacement);
      }, original);
      return { code, map: null };
    },
  },
});

/** What `moduleInit` in wllama would put together at run time. */
export function wllamaWorkers(): GeneratedPublicFile[] {
  const source = readFileSync(ENTRY, 'utf8');
  function constant(name: string): string {
    const [, literal] = new RegExp(`^var ${name} = (\`[^\`]*\`|.*);$`, 'm').exec(source) ?? [];
    if (!literal) throw new Error(`wllama no longer has ${name}.`);
    return runInNewContext(literal);
  }
  const runtime = constant('JSPI_STUB') + constant('WLLAMA_EMSCRIPTEN_CODE');
  const engine = [
    'const RUN_OPTIONS = JSON.parse(self.name)',
    'if (RUN_OPTIONS.noWebGPU) Object.defineProperty(navigator, "gpu", { value: { requestAdapter: async () => null } })',
    `function wModuleInit() { ${runtime.replace('var Module', 'var ___Module')}; return Module; }`,
    constant('LLAMA_CPP_WORKER_CODE'),
  ];
  return [
    { relativeDest: ENGINE, contents: engine.join(';\n') },
    { relativeDest: THREAD, contents: runtime },
  ];
}
