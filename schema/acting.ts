export type ActingLookup = object;
export type Acting = object;
