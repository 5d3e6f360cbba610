import { fileSource, privateSite, seenIn, sourcesOf } from '@/permissions/seen';
import type { AtHand, ChatFile } from '@/schema/files/chat-files';
import type { Attachment } from '@/schema/journal/entries';
import type { Path } from '@/schema/journal/path';
import type { Source } from '@/schema/policy';

function fileOf(attachment: Attachment): ChatFile[] {
  const stored = attachment.kind === 'file' ? attachment : 'original' in attachment && attachment.original;
  const source = stored && attachment.kind === 'table' ? fileSource(stored) : (sourcesOf(attachment)[0] as Source);
  if (stored) return [{ name: stored.name, content: { fileId: stored.id }, source }];
  if (attachment.kind !== 'image') return [];
  const name = `${attachment.name.replace(/\.(?:jpe?g|png|gif|webp|avif|bmp|svg)$/i, '')}.jpg`;
  return [{ name, content: { dataUrl: attachment.dataUrl }, source, site: attachment.site }];
}

export function filesIn(path: Path): ChatFile[] {
  const files = path.flatMap((entry): ChatFile[] => {
    if (entry.type === 'user') return entry.attachments.flatMap(fileOf);
    const downloads = entry.type === 'result' ? (entry.downloads ?? []) : [];
    return downloads.map(({ id, name, site }) => ({ name, content: { fileId: id }, source: privateSite(site), site }));
  });
  // Each sheet of a workbook is an attachment of its own.
  return [...new Map(files.map((file) => [JSON.stringify(file.content), file])).values()];
}

export function atHand(path: Path): AtHand {
  const attached = path.flatMap((entry) => (entry.type === 'user' ? entry.attachments : []));
  const names = attached.flatMap((each) => (each.kind === 'table' ? each.name : []));
  return { files: filesIn(path), tablesSeen: [...names, ...seenIn(path).sources.map(({ id }) => id)] };
}
