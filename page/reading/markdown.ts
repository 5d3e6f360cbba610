import { oneLine } from '@/lib/text';
import { codeBlock, ticks } from '@/page/reading/code';
import { dataRows, isTable, tableMarkdown } from '@/page/reading/table';
import { type Box, BREAK, boxesIn, hasOwnWords, headingLevel, isBlock, textOf } from '@/page/reading/tree';

/** Lists and quotations nested deeper than this are not indented further. */
const MAX_INDENTS = 10;
const SHORT_CELL = 120;

/** Bold and italics are not marked, and only pipes in tables are escaped: both would get in the way of quoting. */
export function toMarkdown(root: Box): string {
  return blocksOf(root, 0).join('\n\n');
}

function blocksOf(root: Box, indents: number): string[] {
  const blocks: string[] = [];
  let line = '';
  let striking = false;
  let term = Number.NaN;

  function flush(): void {
    const text = tidy(line);
    if (text) blocks.push(text);
    line = '';
  }

  function push(...texts: string[]): void {
    flush();
    blocks.push(...texts.filter(Boolean));
  }

  function contents(box: Box): void {
    let previous: Box | string = '';
    const isSentence = hasOwnWords(box);
    for (const child of box.children) {
      if (typeof child === 'string') line += child;
      else {
        if (!isSentence && typeof previous !== 'string' && areSeparate(previous, child)) line += ' ';
        write(child);
      }
      previous = child;
    }
  }

  function inline(box: Box): void {
    const before = line;
    const count = blocks.length;
    const code = /^(?:code|kbd|samp|tt)$/.test(box.tag);
    if (code || box.raised) {
      const text = textOf(box);
      const mark = ticks(text, 1);
      if (code && text.trim().includes(BREAK)) push(codeBlock(box));
      else if (code) line += wrap(text, mark.length > 1 ? `${mark} ` : mark, mark.length > 1 ? ` ${mark}` : mark);
      else line += /^(?:[-−+]?\d|\p{L}$)/u.test(text) ? `^${text}` : text;
    } else if (box.struck && !striking) {
      const text = textOf(box);
      striking = true;
      contents(box);
      striking = false;
      if (blocks.length === count) line = before + wrap(text, '~~', '~~');
    } else contents(box);
  }

  /** Short things that stand side by side, such as a label and its value, share a line. */
  function joinRow(from: number, row: Box): void {
    const count = blocks.length - from;
    if (count < 2 || count > row.children.length * 2) return;
    const cells = blocks.slice(from);
    if (cells.some((cell) => cell.length > SHORT_CELL || /^[#>-]|\n/.test(cell))) return;
    blocks.splice(from, count, cells.join(count > 2 ? ' · ' : ' '));
  }

  function joinTerm(): void {
    const [name = '', value = ''] = blocks.slice(-2);
    if (name.length < SHORT_CELL && !value.includes('\n'))
      blocks.splice(-2, 2, `${name.replace(/[:：]$/, '')}: ${value}`);
    term = Number.NaN;
  }

  function write(box: Box): void {
    const level = headingLevel(box);
    const rows = isTable(box) && dataRows(box);
    const lineOf = (part: Box): string => oneLine(blocksOf(part, MAX_INDENTS).join(' '));
    if (box.tag === 'br') line += BREAK;
    else if (box.tag === 'pre') push(codeBlock(box));
    else if (level && indents < MAX_INDENTS) push(wrap(lineOf(box), `${'#'.repeat(level)} `, ''));
    else if (rows)
      push(
        ...boxesIn(box)
          .filter(({ tag }) => tag === 'caption')
          .map(lineOf),
        tableMarkdown(rows, lineOf),
      );
    else if (/^[uo]l$/.test(box.tag) && indents < MAX_INDENTS) push(list(box, indents + 1));
    else if (box.tag === 'blockquote' && indents < MAX_INDENTS) push(quote(blocksOf(box, indents + 1)));
    else if (isBlock(box)) {
      flush();
      const from = blocks.length;
      inline(box);
      flush();
      if (box.layout === 'row' || box.tag === 'tr') joinRow(from, box);
      if (box.tag === 'dt' && blocks.length === from + 1) term = from;
      if (box.tag === 'dd' && from === term + 1 && blocks.length === from + 1) joinTerm();
    } else {
      const gap = box.layout === 'spaced' ? ' ' : '';
      line += gap;
      inline(box);
      line += gap;
    }
  }

  inline(root);
  flush();
  if (root.layout === 'row') joinRow(0, root);
  return blocks;
}

/** It has no class that a stylesheet could set it apart by. */
const onlyStyles = ({ tag, element }: Box): boolean =>
  !element.hasAttribute('class') && (/^(?:[biu]|em|strong|mark|font)$/.test(tag) || element.hasAttribute('style'));

/** Whether two inline elements that touch hold separate things, such as a name and a count, rather than one word. */
function areSeparate(first: Box, second: Box): boolean {
  if (first.layout !== 'inline' || second.layout !== 'inline' || /^su[bp]$/.test(second.tag)) return false;
  if (first.tag === 'a' && second.tag === 'a') return true;
  if ([first, second].every(onlyStyles)) return false;
  const seam = `${textOf(first).slice(-2)}|${textOf(second).slice(0, 2)}`;
  return /\p{Ll}{2}\|[\p{Lu}\d]|[\p{L}\d]\|\p{Sc}\d|[\d%]\|\p{Lu}\p{L}|\)\|[\p{L}\d]|\p{L}:\|\p{L}/u.test(seam);
}

function list(box: Box, indents: number): string {
  const step = box.element.hasAttribute('reversed') ? -1 : 1;
  const numberIn = (item: Box, name: string): number => Number.parseInt(item.element.getAttribute(name) ?? '', 10);
  const start = numberIn(box, 'start');
  let next = Number.isNaN(start) ? (step > 0 ? 1 : boxesIn(box).length) : start;
  const items: string[] = [];
  for (const child of box.children) {
    const isItem = typeof child !== 'string' && child.tag === 'li';
    const text = isItem
      ? blocksOf(child, indents).join('\n')
      : blocksOf({ ...box, children: [child] }, indents).join('\n');
    if (!isItem) {
      if (text) items.push(text);
      continue;
    }
    const number = numberIn(child, 'value') || next;
    const marker = box.tag === 'ol' ? `${number}. ` : '- ';
    next = number + step;
    if (text) items.push(marker + text.replace(/\n(?=.)/g, `\n${' '.repeat(marker.length)}`));
  }
  return items.join('\n');
}

const quote = (blocks: string[]): string =>
  blocks
    .join('\n\n')
    .replace(/^(?=.)/gm, '> ')
    .replaceAll('\n\n', '\n>\n');

/** Puts marks around a text, inside any spaces at its ends. */
function wrap(text: string, open: string, close: string): string {
  const core = text.trim();
  return core ? text.replace(core, () => open + core + close) : text;
}

/** Collapses spaces, and drops soft hyphens, icon glyphs and the invisible characters that can smuggle text. */
function tidy(line: string): string {
  return line
    .replace(/[\u00ad\u200b\u2060-\u2064\ufeff\ue000-\uf8ff\u{e0000}-\u{e007f}]/gu, '')
    .replace(/[^\S\u2028]+/g, ' ')
    .replace(/ ?\u2028 ?/g, '\n')
    .replace(/\n{3,}/g, '\n\n')
    .trim();
}
