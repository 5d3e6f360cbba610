import pLimit from 'p-limit';
import { errorText } from '@/lib/error-text';
import type { CommandOf } from '@/schema/commands';
import { emptyDraft, type MessageDraft, type MessageOptions } from '@/schema/journal/drafts';
import { shortId } from '@/schema/names';
import { getChat } from '@/storage/queries';
import type { Actions } from '@/ui/use-actions';
import type { DraftKeeper } from './draft-keeper';
import { kindOfFile } from './files';
import { afterImport, type Pending, pendingAttachment, pendingDocument, pendingImage, pendingTable } from './pending';

interface Message {
  /** Given when it is sent. One that comes back keeps it until it is changed, in case it did arrive. */
  id?: string;
  text: string;
  pending: Pending[];
  options: MessageOptions;
}

const NOTHING: Message = { text: '', pending: [], options: {} };

const without = (all: Pending[], some: Pending[]): Pending[] => all.filter((a) => !some.some((b) => a.key === b.key));

const joined = (first: Message, second: Message): Message =>
  second === NOTHING
    ? first
    : {
        text: [first.text, second.text].filter(Boolean).join('\n'),
        pending: [...without(first.pending, second.pending), ...second.pending],
        options: { ...first.options, ...second.options },
      };

/** All that the background has not yet taken for one chat. It goes on with its imports while another chat is shown. */
export class Draft {
  /** What is in the box. */
  message = NOTHING;
  /** Imports that a sent message waits for. Their cards stay while they have a question to ask or a note to show. */
  awaited: Pending[] = [];
  onChange?: () => void;
  /** Sent, but with no reply yet. If the panel closes now, those that never arrive come back to the box. */
  private leaving: Required<Message>[] = [];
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
    this.message = { ...this.message, id: undefined, text };
    if (this.isStored) this.keeper.keepText(this.stored());
    this.onChange?.();
  }

  choose(options: MessageOptions): void {
    this.change(joined(this.message, { ...NOTHING, options }));
  }

  add(added: Pending): void {
    this.change(joined(this.message, { ...NOTHING, pending: [added] }));
  }

  remove(gone: Pending): void {
    this.awaited = without(this.awaited, [gone]);
    this.change({ ...this.message, id: undefined, pending: without(this.message.pending, [gone]) });
  }

  addImage(name: string, image: Promise<Blob>, site?: string): void {
    const added = pendingImage(name, image, site);
    this.add(added);
    added.scaled.then(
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
    const { chatId } = this;
    const { id = shortId(), text, pending, options } = this.message;
    const message = { id, text, pending, options };
    this.leaving.push(message);
    this.awaited = [...this.awaited, ...pending.filter(({ job }) => job?.busy)];
    this.change(NOTHING);
    try {
      await this.inTurn(async () => {
        await access;
        const attachments = (await Promise.all(pending.map((each) => each.finish(chatId)))).flat();
        const wishes = { format: options.format, forceTool: options.tool?.name };
        const sent = { chatId, messageId: id, text: text.trim(), attachments };
        await this.actions.host.command({ type: 'send', ...sent, ...wishes, ...place });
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
      this.change({ ...this.message, pending: this.message.pending.flatMap(afterImport) });
      if ('refusal' in ending) this.actions.report(ending.refusal);
    });
    return table;
  }

  private change(message = this.message): void {
    this.message = message;
    if (this.isStored) {
      const { chatId } = this;
      const files = this.whole().pending.flatMap(({ key, file, kept }) =>
        file && kept().some(({ kind }) => kind === 'file') ? { id: key, chatId, name: file.name, blob: file } : [],
      );
      this.keeper.keep(this.stored(), files);
    }
    this.onChange?.();
  }

  private whole(): Message {
    return [...this.leaving, this.message].reduce(joined);
  }

  private stored(): MessageDraft {
    const { pending, options } = this.whole();
    const sent = this.leaving.map(({ id, text }) => ({ id, text }));
    return {
      chatId: this.chatId,
      text: this.message.text,
      sent,
      attachments: pending.flatMap((each) => each.kept()),
      options,
    };
  }

  private async load(): Promise<void> {
    const [[draft, files], chat] = await Promise.all([this.keeper.read(this.chatId), getChat(this.chatId)]);
    if (draft) {
      const { text, sent = [] } = draft;
      const lost = sent.filter(({ id }) => !chat?.messageIds?.includes(id));
      // Once all have arrived, these went with them.
      const { attachments, options } = sent.length > 0 && lost.length === 0 ? emptyDraft(this.chatId) : draft;
      const tabs = attachments.some(({ kind }) => kind === 'tab') ? await this.actions.host.openTabs() : [];
      const pending = attachments.flatMap((each) => {
        // A tab's number may by now stand for another page, which the user never offered.
        if (each.kind === 'tab' && !tabs.some(({ id, url }) => id === each.tab.id && url === each.tab.url)) return [];
        if (each.kind !== 'file') return pendingAttachment(each);
        const { blob } = files.find(({ id }) => id === each.id) ?? {};
        return blob ? this.pendingFile(new File([blob], each.name, { type: blob.type }), each.id) : [];
      });
      const whole = [...lost, { text }]
        .map((each) => each.text)
        .filter(Boolean)
        .join('\n');
      const id = lost.length === 1 && !text ? lost[0]?.id : undefined;
      this.message = joined({ id, text: whole, pending, options }, this.message);
    }
    this.isStored = true;
    if (this.message !== NOTHING) this.change();
  }
}
