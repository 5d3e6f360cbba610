import mammoth from 'mammoth';
import { parserFor } from '@/lib/zipped-xml';
import { type Attributes, Prose, type Role } from './prose';

const STYLES = ["p[style-name='Title'] => h1:fresh", 'comment-reference => sup'];

function roleOf(tag: string, { colspan, rowspan, alt }: Attributes): Role | undefined {
  if (/^h[1-6]$/.test(tag)) return { is: 'block', prefix: `${'#'.repeat(Number(tag[1]))} ` };
  if (/^(?:p|d[td])$/.test(tag)) return { is: 'block' };
  if (/^[uo]l$/.test(tag)) return { is: 'list', ordered: tag === 'ol' };
  if (/^t[dh]$/.test(tag)) return { is: 'cell', across: Number(colspan) || 1, down: Number(rowspan) || 1 };
  if (tag === 'img') return { is: 'words', text: alt ? ` [image: ${alt}] ` : ' [image] ' };
  if (tag === 'sup') return { is: 'words', text: '^' };
  if (tag === 's') return { is: 'words', text: '~~', after: '~~' };
  const roles: Record<string, Role> = {
    li: { is: 'item' },
    table: { is: 'table' },
    tr: { is: 'row' },
    br: { is: 'words', text: '\n' },
  };
  return roles[tag];
}

export async function readWord(blob: Blob): Promise<string> {
  const bytes = await blob.arrayBuffer();
  // The library's browser build takes the first of these, and its Node build the second.
  const { value } = await mammoth.convertToHtml({ arrayBuffer: bytes, buffer: bytes } as { arrayBuffer: ArrayBuffer }, {
    styleMap: STYLES,
    convertImage: mammoth.images.imgElement(async () => ({ src: '' })),
  });
  const prose = new Prose(roleOf);
  parserFor(prose, false).end(value);
  return prose.markdown.replaceAll('^[', '[').replace(/ ↑$/gm, '');
}
