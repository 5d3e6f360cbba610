// The database loses a write that is under way when the panel closes. So each keystroke goes at once to local
// storage, as a note that is removed when the database has caught up.
import pLimit from 'p-limit';
import type { AttachedFile } from '@/schema/chat';
import { MAX_MESSAGE_CHARACTERS } from '@/schema/defaults';
import { emptyDraft, type MessageDraft } from '@/schema/drafts';
import { readDraft, saveDraft, saveDraftFiles } from '@/storage/draft-queries';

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

  private note({ chatId, text }: MessageDraft): void {
    clearTimeout(this.timers.get(chatId));
    try {
      // Local storage is small, and a longer text cannot be sent.
      if (text.length <= MAX_MESSAGE_CHARACTERS) localStorage.setItem(NOTE + chatId, text);
      else localStorage.removeItem(NOTE + chatId);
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

async function takeInNotes(): Promise<void> {
  for (const name of Object.keys(localStorage).filter((each) => each.startsWith(NOTE))) {
    const chatId = name.slice(NOTE.length);
    const [draft = emptyDraft(chatId)] = await readDraft(chatId);
    await save({ ...draft, text: localStorage.getItem(name) ?? draft.text });
  }
}
