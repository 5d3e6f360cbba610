import { ATTACHMENT_SCHEME } from '@/schema/names';
import type { Source } from '@/schema/policy';
import { ToolError } from '@/schema/tool-error';
import type { Content } from './files';

/** A file that was attached to the chat, or downloaded in it. */
export interface ChatFile {
  name: string;
  content: Content;
  source: Source;
  /** Where it was downloaded. */
  site?: string;
}

export interface AtHand {
  files: ChatFile[];
  /** The names of the tables that were attached, and the ids of the sources that the chat has seen. */
  tablesSeen: string[];
}

export const idOfFile = ({ content }: ChatFile): string | undefined =>
  'fileId' in content ? content.fileId : undefined;

const addressOf = (file: ChatFile): string | undefined => idOfFile(file) && ATTACHMENT_SCHEME + idOfFile(file);

/** By its name or its address. Throws if several have that name. */
export function fileCalled(files: ChatFile[], wanted: string): ChatFile | undefined {
  const found = files.filter((file) => addressOf(file) === wanted || file.name.toLowerCase() === wanted.toLowerCase());
  if (found.length < 2) return found[0];
  const addresses = found.flatMap((file) => addressOf(file) ?? []).join(', ') || 'none is known, so ask for it again';
  throw new ToolError(
    'no_file',
    `${found.length} files have that name. Give the address (oldest first): ${addresses}.`,
  );
}

export function noSuchFile(names: string[]): ToolError {
  const known = [...new Set(names)].map((name) => JSON.stringify(name)).join(', ');
  const advice = known ? `Use one of: ${known}; or ask the user to attach it.` : 'Ask the user to attach it.';
  return new ToolError('no_file', `This chat has no file of that name. ${advice}`);
}
