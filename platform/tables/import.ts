import { stayAwakeFor } from '@/platform/lifetime';
import { inParserPage } from '@/platform/reading/parser-job';
import { type FromImport, IMPORT_CHANNEL, type ImportOutcome, type ToImports } from '@/schema/tables/jobs';

/** Keeps the parser page open until the import ends, whatever becomes of the panel. */
export function hostImport(id: string): Promise<ImportOutcome> {
  const job: ToImports = { type: 'import', id };
  const ending = (news: FromImport): ImportOutcome | undefined =>
    'imported' in news || 'questions' in news || 'refusal' in news || 'notTable' in news || 'cancelled' in news
      ? news
      : undefined;
  return stayAwakeFor(inParserPage(IMPORT_CHANNEL, job, new AbortController().signal, ending));
}
