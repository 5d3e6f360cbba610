import { t } from '@/lib/words';
import { ERROR_WORDS, type ErrorCode } from '@/schema/error-words';
import type { EntryOf } from '@/schema/journal/entries';

/** For a failure that no model will pass on. */
export function failureText(code: ErrorCode, { forUser = ERROR_WORDS[code], done }: EntryOf<'result'>): string {
  if (!done?.length) return forUser;
  return `${forUser} ${t("The step's earlier actions were done, so check the page before you try again.")}`;
}
