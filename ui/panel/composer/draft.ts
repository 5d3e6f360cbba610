import pLimit from 'p-limit';
import { errorText } from '@/lib/error-text';
import type { CommandOf } from '@/schema/commands';
import type { MessageDraft, MessageOptions } from '@/schema/journal/drafts';
import { shortId } from '@/schema/names';
import type { Actions } from '@/ui/use-actions';
import type { DraftKeeper } from './draft-keeper';
import { kindOfFile } from './files';
import { afterImport, type Pending, pendingAttachment, pendingDocument, pendingImage, pendingTable } from './pending';

interface Message {
  text: string;
  pending: Pending[];
  options: MessageOptions;
}

const NOTHING: Message = { text: '', pending: [], options: {} };

const without = (all: Pending[], some: Pending[]): Pending[] => all.filter((a) => !some.some((b) => a.key === b.key));

const joined = (first: Message, second: Message): Message => ({
  text: [first.text, second.text].filter(Boolean).join('\n'),
  pending: [...without(first.pending, second.pending), ...second.pending],
  options: { ...first.options, ...second.options },
});

/** All that the background has not yet taken for one chat. It goes on with its imports while another chat is shown. */
export class Draft {
  /** What is in the box. */
  message = NOTHING;
  /** Imports that a sent message waits for. Their cards stay while they have a question to ask or a note to show. */
  awaited: Pending[] = [];
  onChange?: () => void;
  /** Sent, but with no reply yet. If the panel closes now, those that never arrive come back to the box. */
  private leaving: Message[] = [];
  /** Whether changes are stored: not before the stored draft has been read, and not once it is discarded. */
  isStored = false;
  // So that a short message cannot overtake one with a large file.
  private readonly inTurn = pLimit(1);

  constructor(
    readonly chatId: string,
    private readonly keeper: DraftKeeper,
    private readonly actions: Pick<Actions, 'host' | 'report'>,
  ) {
    this.load().catch(actions.report);
  }

  get hasContent(): boolean {
    return this.message.text.trim() !== '' || this.message.pending.length > 0;
  }

  /** Whether the stored draft is all there is to it. */
  get isAtRest(): boolean {
    return this.leaving.length === 0 && !this.message.pending.some(({ job }) => job?.busy);
  }

  type(text: string): void {
    this.message = { ...this.message, text };
    if (this.isStored) this.keeper.keepText(this.stored().draft);
    this.onChange?.();
  }

  choose(options: MessageOptions): void {
    this.change({ options: { ...this.message.options, ...options } });
  }

  add(added: Pending): void {
    this.change(joined(this.message, { ...NOTHING, pending: [added] }));
  }

  remove(gone: Pending): void {
    this.awaited = without(this.awaited, [gone]);
    this.change({ pending: without(this.message.pending, [gone]) });
  }

  addImage(name: string, image: Promise<Blob>, site?: string): void {
    const added = pendingImage(name, image, site);
    this.add(added);
    added.finish(this.chatId).then(
      () => this.change(),
      (error) => {
        this.remove(added);
        this.actions.report(error);
      },
    );
  }

  addFiles(files: Iterable<File>): void {
    const refusals: string[] = [];
    for (const file of files) {
      try {
        if (kindOfFile(file) === 'image') this.addImage(file.name, Promise.resolve(file));
        else this.add(this.pendingFile(file, shortId()));
      } catch (error) {
        refusals.push(errorText(error));
      }
    }
    this.actions.report(refusals.join('\n') || undefined);
  }

  /** Empties the box, and sends its message after `access`. A message that is refused comes back. */
  async send(place: Pick<CommandOf<'send'>, 'tab' | 'modelId'>, access?: Promise<unknown>): Promise<void> {
    const { chatId, message } = this;
    const { text, pending, options } = message;
    this.leaving.push(message);
    this.awaited = [...this.awaited, ...pending.filter(({ job }) => job?.busy)];
    this.message = NOTHING;
    this.onChange?.();
    try {
      await this.inTurn(async () => {
        await access;
        const attachments = (await Promise.all(pending.map((each) => each.finish(chatId)))).flat();
        const wishes = { format: options.format, forceTool: options.tool?.name };
        await this.keeper.whileHanded(chatId, () =>
          this.actions.host.command({ type: 'send', chatId, text: text.trim(), attachments, ...wishes, ...place }),
        );
      });
      this.awaited = this.awaited.filter((each) => !pending.includes(each) || each.job?.hasNotes);
    } catch (error) {
      this.message = joined({ ...message, pending: pending.flatMap(afterImport) }, this.message);
      this.awaited = without(this.awaited, pending);
      this.actions.report(error);
    }
    this.leaving = this.leaving.filter((each) => each !== message);
    this.change();
  }

  /** Its chat has been deleted, and an import that ends later must not bring it back. */
  discard(): void {
    this.isStored = false;
    for (const { job } of [...this.awaited, ...this.message.pending]) job?.cancel();
  }

  private pendingFile(file: File, key: string): Pending {
    if (kindOfFile(file) !== 'table') return pendingDocument(file, key);
    const table = pendingTable(this.actions.host, file, key);
    void table.job.ended.then((ending) => {
      this.change({ pending: this.message.pending.flatMap(afterImport) });
      if ('refusal' in ending) this.actions.report(ending.refusal);
    });
    return table;
  }

  private change(changes: Partial<Message> = {}): void {
    this.message = { ...this.message, ...changes };
    if (this.isStored) {
      const { draft, pending } = this.stored();
      const { chatId, attachments } = draft;
      const isKept = (key: string): boolean => attachments.some((each) => 'id' in each && each.id === key);
      const files = pending.flatMap(({ key, file }) =>
        file && isKept(key) ? { id: key, chatId, name: file.name, blob: file } : [],
      );
      this.keeper.keep(draft, files);
    }
    this.onChange?.();
  }

  private stored(): { draft: MessageDraft; pending: Pending[] } {
    const { text, pending, options } = [...this.leaving, this.message].reduce(joined);
    return {
      draft: { chatId: this.chatId, text, attachments: pending.flatMap((each) => each.kept()), options },
      pending,
    };
  }

  private async load(): Promise<void> {
    const [draft, files] = await this.keeper.read(this.chatId);
    if (draft) {
      const tabs = draft.attachments.some(({ kind }) => kind === 'tab') ? await this.actions.host.openTabs() : [];
      const pending = draft.attachments.flatMap((each) => {
        // A tab's number may by now stand for another page, which the user never offered.
        if (each.kind === 'tab' && !tabs.some(({ id, url }) => id === each.tab.id && url === each.tab.url)) return [];
        if (each.kind !== 'file') return pendingAttachment(each);
        const { blob } = files.find(({ id }) => id === each.id) ?? {};
        return blob ? this.pendingFile(new File([blob], each.name, { type: blob.type }), each.id) : [];
      });
      this.message = joined({ text: draft.text, pending, options: draft.options }, this.message);
    }
    this.isStored = true;
    if (this.message !== NOTHING) this.change();
  }
}
