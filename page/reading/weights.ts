/** What each signal adds to the log odds that a text is content. Printed by `npx tsx bench/reading/fit.ts`. */
export const WEIGHTS = {
  base: -0.22,
  keptByReadability: 0.05,
  keptByBoth: 1.31,
  articleWithoutReadability: -0.45,
  subjectWithoutDefuddle: -2.05,
  length: 0.89,
  endsSentence: 0.9,
  heading: 0.93,
  repeated: -1.01,
  inDescription: 0.65,
  inFrame: -1.93,
  inFurniture: -1.18,
  outsideMain: -1.7,
  beforeTitle: -1.01,
  amidLinks: -1.79,
  listItem: 0.76,
  farFromProduct: -2.47,
  fragmentInThread: -1.47,
};

export type Signals = Record<keyof typeof WEIGHTS, number>;
