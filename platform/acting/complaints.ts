// A form that the page sends back with errors has not been saved, though its button was clicked.
import { t } from '@/lib/words';
import { covers } from '@/permissions/sites';
import { sitesOfFrames } from '@/platform/frames';
import type { Step } from '@/schema/acting/acting';
import { Complaints } from '@/schema/acting/script';
import type { Permit } from '@/schema/ports';
import type { Ending } from './drive';
import { askInstalled, type Frame } from './script';

export async function withComplaints(ending: Ending, { target }: Step, frame: Frame, permit: Permit): Promise<Ending> {
  const { complaints: before, failure, outcome } = ending;
  if (!before || !target || failure) return ending;
  const site = (await sitesOfFrames(frame.tabId)).get(frame.frameId);
  if (!site || !covers(permit.reach.site ?? '', site)) return ending;
  const control = { role: target.role, name: target.name };
  const found = await askInstalled(
    frame,
    { type: 'complaints', chatId: permit.chatId, control, before },
    Complaints,
    permit,
  );
  if (!found?.texts.length) return ending;
  const errors = found.texts.map((text) => JSON.stringify(text)).join(', ');
  if (!found.stands || target.level !== 'dangerous')
    return { ...ending, outcome: `${outcome}; the page then showed an error: ${errors}` };
  const message = `It was ${outcome}, but the page refused it: ${errors}. Correct that before you send it again.`;
  const forUser = t('The page refused the form: {reasons}', { reasons: found.texts.join(' · ') });
  return { ...ending, failure: { code: 'form_refused', message, forUser } };
}
