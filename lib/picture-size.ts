/** Providers scale larger images down to about this, so more would only cost time. */
const LONGEST_SIDE = 1568;
const MOST_PIXELS = 1_150_000;

/** The largest scale at which a picture of this size is worth sending to a model. */
export const largestScale = ({ width, height }: { width: number; height: number }): number =>
  Math.min(LONGEST_SIDE / Math.max(width, height), Math.sqrt(MOST_PIXELS / (width * height)));
