// One file's way into a table. The work is done in a worker, and ending that is all it takes to cancel.

import { LANGUAGE, t } from '@/lib/words';
import type { Host } from '@/schema/host';
import type { Answers } from '@/schema/tables/files';
import type { FromImport, ImportJob, ImportOutcome } from '@/schema/tables/jobs';

export const TABLE_ENDINGS = ['.csv', '.tsv', '.xlsx', '.xlsm', '.xls', '.json', '.jsonl', '.ndjson'];

type ImportEnding = Exclude<ImportOutcome, { questions: unknown }> | { cancelled: true };
type ImportState = FromImport | ImportEnding;

export class TableImport {
  state: ImportState = { share: 0 };
  onChange?: (state: ImportState) => void;
  readonly ended: Promise<ImportEnding>;
  private readonly end: (ending: ImportEnding) => void;
  private answers: Answers = {};
  private worker?: Worker;

  constructor(
    private readonly host: Host,
    readonly file: File,
    private readonly options: Pick<ImportJob, 'replaces' | 'onlyTable'> = {},
  ) {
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
    return 'imported' in this.state && this.state.imported.some(({ notes }) => notes.length > 0);
  }

  cancel(): void {
    if (this.busy) this.show({ cancelled: true });
  }

  private read(): void {
    this.show({ share: 0 });
    this.worker = new Worker('/import-table.js');
    this.worker.onmessage = ({ data }: MessageEvent<FromImport>) => this.show(data);
    this.worker.onerror = () =>
      this.show({
        refusal: t('“{name}” could not be imported. Try again, or split it into smaller files.', {
          name: this.file.name,
        }),
      });
    this.worker.postMessage({
      file: this.file,
      answers: this.answers,
      language: LANGUAGE,
      ...this.options,
    } satisfies ImportJob);
  }

  private show(state: ImportState): void {
    this.state = state;
    this.onChange?.(state);
    if ('share' in state) return;
    this.worker?.terminate();
    if ('questions' in state) return;
    // If this fails, the background's next start does the same.
    if ('cancelled' in state || 'refusal' in state) this.host.command({ type: 'tidy-tables' }).catch(() => {});
    this.end(state);
  }
}
