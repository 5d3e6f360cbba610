// The browser frees a lock when its holder dies, which is how an import that was cut off is told from one under way.
const LOCK = 'table-import';

export const duringImport = <Result>(work: () => Promise<Result>): Promise<Result> =>
  navigator.locks.request(LOCK, { mode: 'shared' }, work);

export const betweenImports = (work: () => Promise<void>): Promise<void> => navigator.locks.request(LOCK, work);
