import type { FileEntry } from '@zip.js/zip.js/lib/zip-core-custom.js';
import { elementsOf, linksOf, readXml } from '@/lib/zipped-xml';
import { type Attributes, Prose, type Role } from './prose';

export const DECK = 'ppt/presentation.xml';

const ROLES: Record<string, Role> = {
  tbl: { is: 'table' },
  tr: { is: 'row' },
  tc: { is: 'cell' },
  br: { is: 'words', text: '\n' },
  fld: { is: 'silent' },
  timing: { is: 'silent' },
  tableStyleId: { is: 'silent' },
  Fallback: { is: 'silent' },
};

async function textOf(part: FileEntry | undefined, hasBullets: boolean): Promise<string> {
  /** What the open shape's place in the layout makes of its paragraphs. */
  let usual = '';
  function roleOf(tag: string, { type = 'body', lvl, descr }: Attributes, prose: Prose): Role | undefined {
    if (tag === 'sp' || tag === 'graphicFrame') usual = '';
    if (tag === 'ph')
      usual =
        /title$/i.test(type) && type !== 'subTitle' ? '### ' : hasBullets && /^(?:body|obj)$/.test(type) ? '- ' : '';
    if (tag === 'pPr' && lvl && usual === '- ') prose.prefix = `${'  '.repeat(Math.min(Number(lvl), 8))}- `;
    if (tag === 'buNone' && usual === '- ') prose.prefix = '';
    if (tag === 'buChar' || tag === 'buAutoNum') prose.prefix ||= '- ';
    if (tag === 'cNvPr' && descr) prose.add(`[image: ${descr.replace(/\s+/g, ' ')}]`);
    if (tag === 'chart') prose.add('[chart]');
    return tag === 'p' ? { is: 'block', prefix: usual } : ROLES[tag];
  }
  const prose = new Prose(roleOf);
  await readXml(part, prose);
  return prose.markdown;
}

/** The slides in the order in which they are shown, each with its speaker's notes. */
export async function readSlides(parts: Map<string, FileEntry>): Promise<string> {
  const links = await linksOf(parts, DECK);
  const slides: string[] = [];
  for (const slide of (await elementsOf(parts.get(DECK)))('sldId')) {
    const [, id] = Object.entries(slide).find(([key]) => key.endsWith(':id')) ?? [];
    const path = links.find(({ Id }) => Id === id)?.Target;
    if (!path) continue;
    const notesPath = (await linksOf(parts, path)).find(({ Type }) => Type?.endsWith('/notesSlide'))?.Target ?? '';
    const [text, notes] = [await textOf(parts.get(path), true), await textOf(parts.get(notesPath), false)];
    slides.push([`## Slide ${slides.length + 1}`, text, notes && `Notes: ${notes}`].filter(Boolean).join('\n\n'));
  }
  return slides.join('\n\n');
}
