// A small model makes things up with confidence. The journal shows what it cannot have known.
import { t } from '@/lib/words';
import { finalAnswer, type Turn } from './turns';

const MOST_NAMED = 5;

/** Without the marks between thousands. */
const plain = (text: string): string => text.replace(/(?<=\d)[,\s](?=\d{3}(?!\d))/g, '');

/** What the user should know about an answer given in lean mode. */
export function leanDoubt(turn: Turn): string | undefined {
  const { user, entries } = turn;
  const answer = finalAnswer(turn);
  if (!answer || !(entries.findLast((entry) => entry.type === 'setup') ?? turn.setup)?.lean) return undefined;

  const results = entries.flatMap((entry) => (entry.type === 'result' ? [entry.envelope] : []));
  const known = plain(JSON.stringify([user.text, user.attachments, user.localTime, results]));
  const figures = new Set(plain(answer.text).match(/\d{2,}/g));
  const unfounded = [...figures].filter((figure) => !new RegExp(`(?<!\\d)${figure}(?!\\d)`).test(known));
  if (results.length > 0 && unfounded.length > 0)
    return t('Not in anything that was read or calculated, so check: {figures}', {
      figures: unfounded.slice(0, MOST_NAMED).join(', '),
    });

  if (results.length === 0 && user.attachments.length === 0)
    return t('Lean mode: no tool was used, so nothing was looked up or changed.');
  // A text's own remarks, such as that only passages of it were given.
  return entries
    .filter((entry) => entry.type === 'result')
    .findLast(({ envelope, look }) => envelope.ok && look?.card === 'page')?.forUser;
}
