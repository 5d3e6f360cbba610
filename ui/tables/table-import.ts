// One file's way into a table. The work is done in the parser page, so it goes on if this one closes.

import { LANGUAGE, t } from '@/lib/words';
import type { Host } from '@/schema/host';
import type { Answers } from '@/schema/tables/files';
import {
  type FromImport,
  IMPORT_CHANNEL,
  type ImportJob,
  type ImportOutcome,
  type ToImports,
} from '@/schema/tables/jobs';

export const TABLE_ENDINGS = ['.csv', '.tsv', '.xlsx', '.xlsm', '.xls', '.ods', '.json', '.jsonl', '.ndjson'];

type ImportEnding = Exclude<ImportOutcome, { questions: unknown }>;
type ImportState = { share: number } | ImportOutcome;

/** The background may be ended in the middle. */
const TRIES = 3;

export class TableImport {
  state: ImportState = { share: 0 };
  onChange?: (state: ImportState) => void;
  readonly ended: Promise<ImportEnding>;
  private readonly end: (ending: ImportEnding) => void;
  private answers: Answers = {};
  private readonly id: string;

  constructor(
    private readonly host: Host,
    readonly file: File,
    private readonly options: Partial<Pick<ImportJob, 'id' | 'replaces' | 'onlyTable'>> = {},
  ) {
    this.id = options.id ?? crypto.randomUUID();
    ({ promise: this.ended, resolve: this.end } = Promise.withResolvers<ImportEnding>());
    this.read();
  }

  /** The file is read again once every open question has its answer. */
  answer(id: string, value: string): void {
    if (!('questions' in this.state)) return;
    this.answers = { ...this.answers, [id]: value };
    const questions = this.state.questions.filter((question) => question.id !== id);
    if (questions.length > 0) this.show({ questions });
    else this.read();
  }

  get busy(): boolean {
    return 'share' in this.state || 'questions' in this.state;
  }

  get hasNotes(): boolean {
    return 'imported' in this.state && this.state.imported.some(({ notes }) => notes);
  }

  cancel(): void {
    if (!this.busy) return;
    this.abort();
    this.show({ cancelled: true });
  }

  private abort(): void {
    const channel = new BroadcastChannel(IMPORT_CHANNEL);
    channel.postMessage({ type: 'abort', id: this.id } satisfies ToImports);
    channel.close();
  }

  private async read(): Promise<void> {
    const { id, file, answers, options } = this;
    this.show({ share: 0 });
    const channel = new BroadcastChannel(id);
    channel.onmessage = ({ data }: MessageEvent<FromImport>) => {
      if (!this.busy) this.abort();
      else if ('wantsFile' in data)
        channel.postMessage({ ...options, id, file, answers, language: LANGUAGE } satisfies ImportJob);
      else if ('share' in data && 'share' in this.state) this.show(data);
    };
    let outcome: ImportOutcome | undefined;
    for (let tries = 0; tries < TRIES && !outcome && this.busy; tries++)
      outcome = await this.host.command({ type: 'import-table', id }).catch(() => undefined);
    channel.close();
    const { name } = file;
    if (this.busy)
      this.show(
        outcome ?? {
          refusal: t('“{name}” could not be imported. Try again, or split it into smaller files.', { name }),
        },
      );
  }

  private show(state: ImportState): void {
    this.state = state;
    this.onChange?.(state);
    if (!('share' in state || 'questions' in state)) this.end(state);
  }
}
