import type { Content } from '@/schema/files/files';
import type { AttachedFile } from '@/schema/journal/chat';

/** What downloads and uploads need of storage. */
export interface FileShelf {
  storeFile(file: AttachedFile): Promise<void>;
  /** Throws a `ToolError` if it has gone or changed. */
  contentOf(content: Content): Promise<Blob>;
  isDenied(site: string, tool: string): Promise<boolean>;
}
