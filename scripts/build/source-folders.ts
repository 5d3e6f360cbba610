import tsconfig from '../../tsconfig.json' with { type: 'json' };

/** The folders that the extension is built from, as a glob: those that the compiler checks, without the scripts. */
export const SOURCE_FOLDERS = `{${tsconfig.include.filter((entry) => /^\w+$/.test(entry) && entry !== 'scripts')}}`;
