/** What each signal adds to the log odds that a text is content. Printed by `npx tsx bench/reading/fit.ts`. */
export const WEIGHTS = {
  base: -0.21,
  keptByBoth: 1.36,
  articleWithoutReadability: -0.42,
  subjectWithoutDefuddle: -2.04,
  length: 0.89,
  endsSentence: 0.9,
  heading: 0.93,
  repeated: -1.01,
  inDescription: 0.64,
  inFrame: -1.92,
  inFurniture: -1.19,
  outsideMain: -1.71,
  beforeTitle: -1.02,
  amidLinks: -1.78,
  listItem: 0.76,
  farFromProduct: -2.46,
  fragmentInThread: -1.47,
};

export type Signals = Record<keyof typeof WEIGHTS, number>;
