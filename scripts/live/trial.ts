export type Environment = Record<string, string | undefined>;

/** Resolves to what it saw, or throws what went wrong. */
type Attempt = () => Promise<string>;

/** `needs` names the variables that must be set first. */
export type Trial = { name: string } & ({ attempt: Attempt } | { needs: string });
