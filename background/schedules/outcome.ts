import { clip, oneLine } from '@/lib/text';
import { t } from '@/lib/words';
import { covers, siteOf } from '@/permissions/sites';
import { ERROR_WORDS } from '@/schema/error-words';
import type { Entry } from '@/schema/journal/entries';
import { lastOf } from '@/schema/journal/path';
import type { Finding, Schedule } from '@/schema/schedules/schedule';
import { findingOf } from '@/schema/schedules/watch';
import { storedDocument } from '@/storage/chats/chats';

const LONGEST_TEXT = 200;

/** What a run that has ended came to. */
export async function outcomeOf({ watch, url = '', value }: Schedule, entries: Entry[]): Promise<Finding> {
  const own = entries.filter(({ thread }) => !thread);
  const [end, result] = [lastOf(own, 'end'), lastOf(own, 'result')];
  if (end?.outcome === 'stopped') return { kind: 'quiet', text: t('Stopped.') };
  if (end?.outcome !== 'done') {
    const failure =
      watch && result?.envelope.ok === false && (result.forUser ?? ERROR_WORDS[result.envelope.error.code]);
    return { kind: 'trouble', text: failure || (end?.message ?? t('Stopped.')) };
  }
  if (!watch)
    return {
      kind: 'news',
      text: clip(oneLine(lastOf(own, 'assistant')?.text ?? ''), LONGEST_TEXT) || t('It has run.'),
    };

  const page = await storedDocument(result?.envelope.toolCallId ?? '');
  const pathOf = (address: string): string => new URL(address).pathname.replace(/\/$/, '').toLowerCase();
  const finding = page && covers(siteOf(url) ?? '', siteOf(page.url) ?? '') && findingOf(watch, page, value);
  // Another page, such as one to sign in, lacks the words and differs from the last as well.
  const isElsewhere = page && !watch.after && pathOf(page.url) !== pathOf(url);
  return finding && !isElsewhere
    ? finding
    : { kind: 'trouble', text: t('The address led to another page. You may need to sign in there.') };
}
