import { siteOf } from '@/permissions/sites';
import { readControls, type TakeRefs } from '@/platform/acting/controls';
import { notesOfHold } from '@/platform/acting/late-hops';
import { inTurn } from '@/platform/acting/turns';
import { openTabs } from '@/platform/tabs';
import type { AttachedFile } from '@/schema/journal/chat';
import { ATTACHMENT_SCHEME, TAB_LIST } from '@/schema/names';
import type { Tab } from '@/schema/policy';
import type { Permit } from '@/schema/ports';
import type { PageDocument } from '@/schema/reading/document';
import type { RawDocument } from '@/schema/reading/parsing';
import type { Picture } from '@/schema/reading/picture';
import { OUT_OF_REACH, ToolError } from '@/schema/tool-error';
import type { Pages } from '@/schema/tool-ports';
import { documentOf, fetchDocument } from './fetch-document';
import { parseDocument } from './parser-host';
import { pictureOfFile, pictureOfTab } from './picture';
import { readTab } from './read-tab';

export interface Shelf {
  takeRefs: TakeRefs;
  getFile(id: string): Promise<AttachedFile | undefined>;
  storedDocument(id: string): Promise<PageDocument | undefined>;
  storeDocument(id: string, chatId: string, document: PageDocument): Promise<PageDocument>;
}

async function attachedFile(id: string, shelf: Shelf): Promise<RawDocument> {
  const file = await shelf.getFile(id);
  if (!file) throw new ToolError('no_file', 'The file is no longer stored. Ask the user to attach it again.');
  return { blob: file.blob, contentType: file.blob.type, url: ATTACHMENT_SCHEME + id, name: file.name };
}

async function readStored(id: string, { chatId, signal }: Permit, shelf: Shelf): Promise<PageDocument> {
  const stored = await shelf.storedDocument(id);
  if (stored) return stored;
  const raw = await attachedFile(id, shelf);
  const content = await parseDocument(raw, signal);
  return shelf.storeDocument(id, chatId, { ...content, url: raw.url, notes: [] });
}

/** A read that was asked for after an action sees what the action did. */
const readInTurn = (tab: Tab, permit: Permit, { takeRefs }: Shelf): Promise<PageDocument> =>
  inTurn(tab.id, permit.signal, () =>
    permit.reach.detail?.view === 'controls' ? readControls(tab, permit, takeRefs) : readTab(tab, permit),
  );

async function read(permit: Permit, shelf: Shelf): Promise<PageDocument> {
  const { storedId, tab, address } = permit.reach;
  if (storedId) return readStored(storedId, permit, shelf);
  const document = tab
    ? await readInTurn(tab, permit, shelf)
    : address && (await documentOf(await fetchDocument(address, permit), permit));
  if (!document) throw OUT_OF_REACH;
  if (tab) document.notes.push(...(await notesOfHold(tab.id, permit)));
  // After Stop the chat may be deleted, and must leave nothing behind.
  permit.signal.throwIfAborted();
  return shelf.storeDocument(permit.callId, permit.chatId, document);
}

async function look(permit: Permit, shelf: Shelf, { ref, page }: { ref?: number; page: number }): Promise<Picture> {
  const { storedId, tab, address } = permit.reach;
  if (storedId) return pictureOfFile(await attachedFile(storedId, shelf), page, permit);
  if (tab) return inTurn(tab.id, permit.signal, () => pictureOfTab(tab, ref, page, permit));
  if (!address) throw OUT_OF_REACH;
  return pictureOfFile(await fetchDocument(address, permit), page, permit);
}

async function listTabs({ reach, isDenied }: Permit): Promise<Tab[]> {
  if (reach.site !== TAB_LIST) throw OUT_OF_REACH;
  const tabs = await openTabs();
  // A reader view or `view-source:` would name a blocked site in its address, and none of them can be read anyway.
  const shown = await Promise.all(
    tabs.map(async ({ url }) => {
      const site = siteOf(url);
      return site !== undefined && !(await isDenied(site));
    }),
  );
  return tabs.filter((_, index) => shown[index]);
}

export const bindPages = (permit: Permit, shelf: Shelf): Pages => ({
  read: () => read(permit, shelf),
  look: (at) => look(permit, shelf, at),
  tabs: () => listTabs(permit),
});
