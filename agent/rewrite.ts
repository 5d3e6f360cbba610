// A rewrite from a text field's menu: one request with no tools, and then one call that writes the answer back.
import { t } from '@/lib/words';
import { PICKED_REF } from '@/schema/acting/aim';
import type { Fact } from '@/schema/journal/entries';
import { lastOf, type Path, since } from '@/schema/journal/path';
import { ACT_TOOL } from '@/schema/names';
import { ownCall } from './calls/own-call';

const FENCED = /^```\w*\n(.*)\n```$/s;

/** What must follow the model's answer, if the user's message asked for a rewrite. */
export function writingBack(path: Path): Fact | undefined {
  const user = lastOf(path, 'user');
  const reply = lastOf(path, 'assistant');
  const find = user?.attachments.find((each) => each.kind === 'selection')?.text;
  if (!user?.rewrite || !find || !reply || reply.byUser) return undefined;
  const text = reply.text.trim();
  const value = FENCED.test(find) ? text : text.replace(FENCED, '$1');
  if (reply.incomplete || !value) {
    if (!since(path, 'continue').includes(reply))
      return { type: 'note', about: 'format', text: 'Give the whole new text again.' };
    const message = t('The new text is not whole, so the field was left as it is. Select a shorter part.');
    return { type: 'end', outcome: 'failed', cause: 'format', message };
  }
  const actions = [{ do: 'replace', ref: PICKED_REF, find, value }];
  return { type: 'assistant', text: '', calls: [ownCall(ACT_TOOL, { actions })], byUser: true };
}
