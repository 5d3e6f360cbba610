// Apart from the zod schemas, so that the panel can ask the policy without loading zod.

/** In rising order. `unknown` is a click or a key whose effect cannot be told. */
export const LEVELS = ['compute', 'read', 'write', 'unknown', 'dangerous'] as const;
type Level = (typeof LEVELS)[number];

export const highest = <Each extends Level>(first: Each, ...others: Each[]): Each =>
  others.reduce((most, each) => (LEVELS.indexOf(each) > LEVELS.indexOf(most) ? each : most), first);

export const changesThings = (level: Level): boolean => level !== 'compute' && level !== 'read';
