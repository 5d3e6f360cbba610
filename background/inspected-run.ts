import { requestSent } from '@/agent/model/request';
import { t } from '@/lib/words';
import { bodySent } from '@/providers/wire';
import { type InspectedRequest, isOutcome } from '@/schema/inspector';
import { pathTo } from '@/schema/journal/branches';
import { withoutKeys } from '@/storage/keys';
import { entriesAfter } from '@/storage/queries';

export async function inspectRequest(chatId: string, entryId: string): Promise<InspectedRequest> {
  const entries = await entriesAfter(chatId, 0);
  const entry = entries.find(({ id }) => id === entryId);
  // A thread has a root of its own, so this finds a sub-agent's entries too.
  const request = entry?.type === 'request' && requestSent(pathTo(entries, entry.parentId), entry);
  if (!request) throw new Error(t('This request is no longer stored.'));
  const { sent } = entries.filter(isOutcome).find(({ parentId }) => parentId === entryId) ?? {};
  const body = sent && (await bodySent(request, sent));
  const inspected = { request, wire: sent && body ? { url: sent.url, body } : undefined };
  // An old chat may hold a key that was saved only later. Masked, its body is no longer what was sent.
  const masked = await withoutKeys(inspected);
  return masked.wire?.body === body ? masked : { request: masked.request };
}

export async function exportRun(chatId: string, entryIds: string[]): Promise<string> {
  const wanted = new Set(entryIds);
  const entries = (await entriesAfter(chatId, 0)).filter(({ id }) => wanted.has(id));
  return JSON.stringify(await withoutKeys({ format: 'sidehand-run', version: 1, entries }), null, 2);
}
