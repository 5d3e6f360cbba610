// The database loses a write that is under way when the panel closes. So each keystroke goes at once to local
// storage, as a note that is removed when the database has caught up.
import pLimit from 'p-limit';
import type { AttachedFile } from '@/schema/journal/chat';
import { emptyDraft, type MessageDraft } from '@/schema/journal/drafts';
import { MAX_MESSAGE_CHARACTERS } from '@/schema/sizes';
import { lastTextSince, readDraft, saveDraft, saveDraftFiles } from '@/storage/chats/draft-queries';

const NOTE = 'draft:';
/** Holds the time at which a chat's message was handed to the background, until the reply. */
const HANDED = 'handed:';
const TYPING_PAUSE_MS = 300;

export class DraftKeeper {
  private readonly inTurn = pLimit(1);
  private readonly timers = new Map<string, ReturnType<typeof setTimeout>>();

  constructor(private readonly onFailure: () => void) {}

  read(chatId: string): Promise<[MessageDraft | undefined, AttachedFile[]]> {
    this.write(takeInNotes);
    this.write(dropDelivered);
    return this.inTurn(() => readDraft(chatId));
  }

  /** When only the text has changed. */
  keepText(draft: MessageDraft): void {
    this.note(draft);
    this.timers.set(
      draft.chatId,
      setTimeout(() => this.write(() => save(draft)), TYPING_PAUSE_MS),
    );
  }

  keep(draft: MessageDraft, files: AttachedFile[]): void {
    this.note(draft);
    this.write(() => Promise.all([save(draft), saveDraftFiles(draft.chatId, files)]));
  }

  /** If the panel closes before `delivery` ends, the next one asks the chat whether the message arrived. */
  async whileHanded(chatId: string, delivery: () => Promise<unknown>): Promise<void> {
    this.locally(() => localStorage.setItem(HANDED + chatId, String(Date.now())));
    try {
      await delivery();
    } finally {
      localStorage.removeItem(HANDED + chatId);
    }
  }

  private note({ chatId, text }: MessageDraft): void {
    clearTimeout(this.timers.get(chatId));
    // Local storage is small, and a longer text cannot be sent.
    if (text.length <= MAX_MESSAGE_CHARACTERS) this.locally(() => localStorage.setItem(NOTE + chatId, text));
    else localStorage.removeItem(NOTE + chatId);
  }

  private locally(write: () => void): void {
    try {
      write();
    } catch {
      this.onFailure();
    }
  }

  private write(work: () => Promise<unknown>): void {
    this.inTurn(work).catch(this.onFailure);
  }
}

async function save(draft: MessageDraft): Promise<void> {
  await saveDraft(draft);
  const name = NOTE + draft.chatId;
  if (localStorage.getItem(name) === draft.text) localStorage.removeItem(name);
}

const chatsWith = (prefix: string): string[] =>
  Object.keys(localStorage).flatMap((name) => (name.startsWith(prefix) ? name.slice(prefix.length) : []));

async function takeInNotes(): Promise<void> {
  for (const chatId of chatsWith(NOTE)) {
    const [draft = emptyDraft(chatId)] = await readDraft(chatId);
    await save({ ...draft, text: localStorage.getItem(NOTE + chatId) ?? draft.text });
  }
}

/** Leaves only what was typed after a message that the background did take. */
async function dropDelivered(): Promise<void> {
  for (const chatId of chatsWith(HANDED)) {
    const sent = await lastTextSince(chatId, Number(localStorage.getItem(HANDED + chatId)));
    const text = (await readDraft(chatId))[0]?.text.trimStart();
    if (sent !== undefined && text?.startsWith(sent)) {
      await saveDraft({ ...emptyDraft(chatId), text: text.slice(sent.length).trimStart() });
      await saveDraftFiles(chatId, []);
    }
    localStorage.removeItem(HANDED + chatId);
  }
}
