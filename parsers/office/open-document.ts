import type { FileEntry } from '@zip.js/zip.js/lib/zip-core-custom.js';
import { readXml } from '@/lib/zipped-xml';
import { type Attributes, Prose, type Role } from './prose';

const ROLES: Record<string, Role> = {
  p: { is: 'block' },
  'list-item': { is: 'item' },
  table: { is: 'table' },
  'table-row': { is: 'row' },
  'line-break': { is: 'words', text: '\n' },
  s: { is: 'words', text: ' ' },
  tab: { is: 'words', text: ' ' },
  note: { is: 'words', text: ' [', after: '] ' },
  annotation: { is: 'words', text: ' [Comment: ', after: '] ' },
  'note-citation': { is: 'silent' },
  'tracked-changes': { is: 'silent' },
  creator: { is: 'silent' },
  date: { is: 'silent' },
  'binary-data': { is: 'silent' },
};

export async function readOpenDocument(content: FileEntry): Promise<string> {
  const numbered = new Set<string>();
  let [style, listStyle, slides, asides] = ['', '', 0, 0];
  function roleOf(tag: string, attributes: Attributes, prose: Prose): Role | undefined {
    if (tag === 'list-style') style = attributes['style:name'] ?? '';
    if (tag === 'list-level-style-number' && attributes['text:level'] === '1') numbered.add(style);
    if (tag === 'page') prose.add(`## Slide ${++slides}`);
    if (tag === 'list') {
      listStyle = attributes['text:style-name'] ?? listStyle;
      return { is: 'list', ordered: numbered.has(listStyle) };
    }
    if (tag === 'h')
      return { is: 'block', prefix: `${'#'.repeat(Math.min(Number(attributes['text:outline-level']) || 1, 6))} ` };
    if (tag.endsWith('table-cell'))
      return { is: 'cell', across: Number(attributes['table:number-columns-repeated']) || 1 };
    // A note's paragraphs must not break the sentence that it hangs on.
    if (tag === 'note' || tag === 'annotation') asides++;
    if (tag === 'date' && asides === 0) return undefined;
    return tag === 'p' && asides > 0 ? undefined : ROLES[tag];
  }
  const prose = new Prose(roleOf);
  await readXml(content, {
    open: (tag, attributes) => prose.open(tag, attributes),
    text: (text) => prose.text(text),
    close(tag) {
      if (tag === 'note' || tag === 'annotation') asides = Math.max(0, asides - 1);
      prose.close();
    },
  });
  return prose.markdown;
}
