// An answer as a Word document. Only its text, structure and web links are carried over.
import {
  Document,
  ExternalHyperlink,
  type IParagraphOptions,
  type IRunOptions,
  Packer,
  Paragraph,
  type ParagraphChild,
  Table,
  TableCell,
  TableRow,
  TextRun,
  WidthType,
} from 'docx';
import type { List, PhrasingContent, RootContent } from 'mdast';
import { remark } from 'remark';
import remarkGfm from 'remark-gfm';

const CODE = { font: 'Consolas' };
const STYLES: Partial<Record<PhrasingContent['type'], IRunOptions>> = {
  strong: { bold: true },
  emphasis: { italics: true },
  delete: { strike: true },
  inlineCode: CODE,
};
const INDENT = 480;
const CELL_MARGINS = { top: 40, bottom: 40, left: 100, right: 100 };

/** Word refuses a file that holds a control character. */
const lines = (text: string, style: IRunOptions): TextRun[] =>
  text
    .split('\n')
    .map(
      (line, place) => new TextRun({ ...style, text: line.replace(/(?!\t)\p{Cc}/gu, ''), break: Math.min(place, 1) }),
    );

function runs(nodes: PhrasingContent[], outer: IRunOptions = {}): ParagraphChild[] {
  return nodes.flatMap((node): ParagraphChild[] => {
    const style = { ...outer, ...STYLES[node.type] };
    if (node.type === 'link' && /^(?:https?:\/\/|mailto:)/i.test(node.url))
      return [
        new ExternalHyperlink({ link: node.url, children: runs(node.children, { ...style, style: 'Hyperlink' }) }),
      ];
    if ('children' in node) return runs(node.children, style);
    if (node.type === 'break' || (node.type === 'html' && /^<br\s*\/?>$/i.test(node.value))) return lines('\n', style);
    return lines('value' in node ? node.value.replaceAll('\n', ' ') : 'alt' in node ? (node.alt ?? '') : '', style);
  });
}

function items({ children, ordered, start }: List, depth: number): (Paragraph | Table)[] {
  return children.flatMap(({ children: [first, ...rest], checked }, place) => {
    const mark = typeof checked === 'boolean' ? (checked ? '☑' : '☐') : ordered && `${(start ?? 1) + place}.`;
    const text = first?.type === 'paragraph' ? runs(first.children) : [];
    const opening: IParagraphOptions = mark
      ? { indent: { left: INDENT * (depth + 1) }, children: [new TextRun(`${mark} `), ...text] }
      : { bullet: { level: Math.min(depth, 8) }, children: text };
    return [
      new Paragraph(opening),
      ...blocks(first && first.type !== 'paragraph' ? [first, ...rest] : rest, depth + 1),
    ];
  });
}

function blocks(nodes: RootContent[], depth = 0): (Paragraph | Table)[] {
  const paragraph = (options: IParagraphOptions): Paragraph[] => [
    new Paragraph({ indent: { left: INDENT * depth }, spacing: { before: 80, after: 80 }, ...options }),
  ];
  return nodes.flatMap((node): (Paragraph | Table)[] => {
    switch (node.type) {
      case 'paragraph':
        return paragraph({ children: runs(node.children) });
      case 'heading':
        return paragraph({ heading: `Heading${node.depth}`, children: runs(node.children) });
      case 'code':
      case 'html':
        return paragraph({ children: lines(node.value, node.type === 'code' ? CODE : {}) });
      case 'thematicBreak':
        return paragraph({ thematicBreak: true });
      case 'list':
        return items(node, depth);
      case 'blockquote':
      case 'footnoteDefinition':
        return blocks(node.children, depth + 1);
      case 'table': {
        const rows = node.children.map(({ children: cells }, y) => {
          const texts = cells.map(({ children }) => new Paragraph({ children: runs(children, { bold: y === 0 }) }));
          return new TableRow({ children: texts.map((text) => new TableCell({ children: [text] })) });
        });
        return [new Table({ rows, margins: CELL_MARGINS, width: { size: 100, type: WidthType.PERCENTAGE } })];
      }
      default:
        return [];
    }
  });
}

export const toDocument = (markdown: string): Promise<Blob> =>
  Packer.toBlob(
    new Document({
      creator: 'Sidehand',
      styles: { default: { document: { run: { font: 'Calibri', size: 22 } } } },
      sections: [{ children: blocks(remark().use(remarkGfm).parse(markdown).children) }],
    }),
  );
