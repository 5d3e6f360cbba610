// The database loses a write that is under way when the panel closes. So each keystroke goes at once to local
// storage, as a note that is removed when the database has caught up.
import pLimit from 'p-limit';
import { isRecord, parseJson } from '@/lib/json';
import type { AttachedFile } from '@/schema/journal/chat';
import { emptyDraft, type MessageDraft } from '@/schema/journal/drafts';
import { MAX_MESSAGE_CHARACTERS } from '@/schema/sizes';
import { readDraft, saveDraft, saveDraftFiles } from '@/storage/chats/draft-queries';

const NOTE = 'draft:';
const TYPING_PAUSE_MS = 300;

export class DraftKeeper {
  private readonly inTurn = pLimit(1);
  private readonly timers = new Map<string, ReturnType<typeof setTimeout>>();

  constructor(private readonly onFailure: () => void) {}

  read(chatId: string): Promise<[MessageDraft | undefined, AttachedFile[]]> {
    this.write(takeInNotes);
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

  private note(draft: MessageDraft): void {
    clearTimeout(this.timers.get(draft.chatId));
    try {
      // Local storage is small, and a longer text cannot be sent.
      if (draft.text.length > MAX_MESSAGE_CHARACTERS) localStorage.removeItem(NOTE + draft.chatId);
      else localStorage.setItem(NOTE + draft.chatId, noteOf(draft));
    } catch {
      this.onFailure();
    }
  }

  private write(work: () => Promise<unknown>): void {
    this.inTurn(work).catch(this.onFailure);
  }
}

const noteOf = ({ text, sent = [] }: MessageDraft): string => JSON.stringify({ text, sent });

async function save(draft: MessageDraft, note = noteOf(draft)): Promise<void> {
  await saveDraft(draft);
  if (localStorage.getItem(NOTE + draft.chatId) === note) localStorage.removeItem(NOTE + draft.chatId);
}

async function takeInNotes(): Promise<void> {
  for (const name of Object.keys(localStorage).filter((each) => each.startsWith(NOTE))) {
    const [draft = emptyDraft(name.slice(NOTE.length))] = await readDraft(name.slice(NOTE.length));
    const note = localStorage.getItem(name);
    if (note === null) continue;
    const noted = parseJson(note);
    // 0.1.0 noted the bare text.
    await save({ ...draft, ...(isRecord(noted) && Array.isArray(noted.sent) ? noted : { text: note }) }, note);
  }
}
