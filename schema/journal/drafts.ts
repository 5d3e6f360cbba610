import type { AnswerFormat } from '@/schema/structured/answer-format';
import type { Attachment } from './entries';

/** What the user has asked of the next message, beyond its text. */
export interface MessageOptions {
  format?: AnswerFormat;
  /** The tool that the model must call first. */
  tool?: { name: string; title: string };
}

/** A message that is being typed. */
export interface MessageDraft {
  chatId: string;
  text: string;
  /** Those before it that were sent and have had no reply. The attachments and options include theirs. */
  sent?: { id: string; text: string }[];
  /** A `file` here is one of the draft's own files, which may yet become a table. */
  attachments: Attachment[];
  options: MessageOptions;
}

export const emptyDraft = (chatId: string): MessageDraft => ({ chatId, text: '', attachments: [], options: {} });

export const isEmptyDraft = ({ text, sent, attachments, options }: MessageDraft): boolean =>
  !text.trim() && !sent?.length && attachments.length === 0 && !options.format && !options.tool;
