export interface Offered {
  /** The file's name without ".gguf", which is also the set-up's model. */
  name: string;
  title: string;
  repository: string;
  /** A commit, so that the file cannot change. */
  revision: string;
  bytes: number;
  needsGraphics: boolean;
}

/** Their publishers' own files, under Apache-2.0. docs/on-device.md says why these. */
export const CATALOGUE: Offered[] = [
  {
    name: 'granite-4.0-350m-Q8_0',
    title: 'IBM Granite 4.0 350M',
    repository: 'ibm-granite/granite-4.0-350m-GGUF',
    revision: 'b8208a86a58427e1739265318028eb5895b74bf2',
    bytes: 378_138_016,
    needsGraphics: false,
  },
  {
    name: 'Qwen3-1.7B-Q8_0',
    title: 'Qwen3 1.7B',
    repository: 'Qwen/Qwen3-1.7B-GGUF',
    revision: '90862c4b9d2787eaed51d12237eafdfe7c5f6077',
    bytes: 1_834_426_016,
    needsGraphics: true,
  },
];
