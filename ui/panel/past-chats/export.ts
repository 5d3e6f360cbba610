// A chat as a Markdown file. It is built as a tree and written by remark, so that text stays text in any viewer.
import type { Nodes, Paragraph, PhrasingContent, RootContent } from 'mdast';
import { remark } from 'remark';
import remarkGfm from 'remark-gfm';
import { oneLine } from '@/lib/text';
import { t } from '@/lib/words';
import type { Chat } from '@/schema/journal/chat';
import type { Entry, EntryOf } from '@/schema/journal/entries';
import type { Calculation, PageReading } from '@/schema/results';
import { chatToExport } from '@/storage/memory/queries';
import { download } from '@/ui/download';
import { labelOf } from '@/ui/panel/chip';
import { failureText } from '@/ui/panel/derive/failure-text';
import { turnsOf } from '@/ui/panel/derive/history';
import { directResults } from '@/ui/panel/derive/turns';

const markdown = remark().use(remarkGfm).data('settings', { bullet: '-', resourceLink: true });

const isWebAddress = (url: string): boolean => /^(?:https?:\/\/|mailto:)/i.test(url);
/** Viewers draw or run code in these languages. */
const DRAWN = /^(?:mermaid|dataview|plantuml|puml|dot|graphviz|vega|\{)/i;

const text = (value: string): PhrasingContent => ({ type: 'text', value });
const inline = (value: string): PhrasingContent => text(oneLine(value));
const heading = (depth: 1 | 2, title: string): RootContent => ({ type: 'heading', depth, children: [inline(title)] });
const aside = (value: string): Paragraph => ({
  type: 'paragraph',
  children: [{ type: 'emphasis', children: [inline(value)] }],
});

function asTyped(value: string): Paragraph[] {
  const paragraphs = value.trim().split(/\n\s*\n/);
  return paragraphs.filter(Boolean).map((paragraph) => ({
    type: 'paragraph',
    children: paragraph
      .split(/\r?\n/)
      .flatMap((line): PhrasingContent[] => [{ type: 'break' }, text(line)])
      .slice(1),
  }));
}

/** As in the panel: HTML is its own text, and an image is only a link. */
function inert(node: Nodes, parent?: Nodes): Nodes[] {
  if (node.type === 'html') {
    const isBlock = ['root', 'blockquote', 'listItem', 'footnoteDefinition'].includes(parent?.type ?? '');
    return isBlock ? asTyped(node.value) : [text(node.value)];
  }
  if (node.type === 'code') return [{ ...node, meta: null, lang: DRAWN.test(node.lang ?? '') ? null : node.lang }];
  if (node.type === 'definition' && !isWebAddress(node.url)) return [];
  if (node.type === 'image') return inert({ type: 'link', url: node.url, children: [text(node.alt || 'image')] });
  if (node.type === 'imageReference') {
    return [{ ...node, type: 'linkReference', referenceType: 'full', children: [text(node.alt || 'image')] }];
  }
  if (!('children' in node)) return [node];
  const children = node.children.flatMap((child) => inert(child, node));
  if (node.type === 'link' && !isWebAddress(node.url)) return children;
  // Below the headings that say who speaks.
  const lower = node.type === 'heading' && { depth: Math.min(node.depth + 2, 6) };
  return [{ ...node, ...lower, children } as Nodes];
}

const written = (children: RootContent[]): string => markdown.stringify({ type: 'root', children });

function answer(value: string): string {
  try {
    return written(
      markdown.parse(value).children.flatMap((node) => inert(node, { type: 'root', children: [] })) as RootContent[],
    );
  } catch {
    // Thousands of nested quotes overflow the stack, and the chat must still be exported.
    return written([{ type: 'code', value }]);
  }
}

function partOf(entry: Entry): string {
  if (entry.type === 'user') {
    const attached = entry.attachments.map((attachment) => aside(t('Attached: {name}', { name: labelOf(attachment) })));
    return written([heading(2, t('You ({time})', { time: entry.localTime })), ...asTyped(entry.text), ...attached]);
  }
  if (entry.type === 'assistant')
    return answer(entry.text) + (entry.incomplete ? `\n${written([aside(entry.incomplete)])}` : '');
  if (entry.type === 'result') {
    const { line, envelope } = entry;
    const words = [line.lead, line.subject, line.tail].filter(Boolean).join(' ');
    return written([aside(envelope.ok ? words : t('{action} (not done)', { action: words }))]);
  }
  if (entry.type !== 'end' || entry.outcome === 'done') return '';
  return written([aside(entry.message ?? t('Stopped.'))]);
}

/** A slash command's result is its answer. */
function resultAsAnswer(result: EntryOf<'result'>): string {
  const { envelope, look } = result;
  if (!envelope.ok) return written(asTyped(failureText(envelope.error.code, result)));
  if (look?.card === 'figure') return written(asTyped((envelope.result as Calculation).value));
  if (look?.card === 'page') return answer((envelope.result as PageReading).text);
  return written([{ type: 'code', lang: 'json', value: JSON.stringify(envelope.result, null, 2) }]);
}

export function chatAsMarkdown({ title, path }: { title: string; path: Entry[] }): string {
  const parts = [written([heading(1, title)])];
  const direct = new Set<Entry>(turnsOf(path).flatMap(directResults));
  let answering = true;
  for (const entry of path) {
    const part = partOf(entry);
    if (!part) continue;
    if (entry.type !== 'user' && !answering) parts.push(written([heading(2, 'Sidehand')]));
    answering = entry.type !== 'user';
    parts.push(part);
    if (entry.type === 'result' && direct.has(entry)) parts.push(resultAsAnswer(entry));
  }
  return parts.join('\n');
}

export async function exportChat(chat: Chat): Promise<void> {
  const exported = await chatToExport(chat);
  // Only what every file system takes in a name.
  const words = exported.title.match(/[\p{L}\p{M}\p{N}]+/gu)?.join(' ') ?? t('Chat');
  const name = [...words].slice(0, 60).join('').trim();
  download(new Blob([chatAsMarkdown(exported)], { type: 'text/markdown;charset=utf-8' }), `${name}.md`);
}
