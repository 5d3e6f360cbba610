import type { Token, Tokens } from 'marked';
import { type ComponentChildren, type ComponentType, h } from 'preact';
import { AnswerTableTools } from '@/ui/tables/lazy';
import { decodeEntities } from './entities';
import { CodeBlock, Formula } from './lazy';
import type { MarkdownToken } from './lex';

export interface LinkProps {
  /** As the model wrote it: any scheme, or no address at all. */
  href: string;
  title?: string;
  children: ComponentChildren;
}

interface Scope {
  /** Absent inside a link, where another link is only its text. */
  Link?: ComponentType<LinkProps>;
  depth: number;
}

/** Deeper nesting would indent the text out of a narrow panel, so it is shown as written. */
const MAX_DEPTH = 14;

function children(tokens: Token[], scope: Scope): ComponentChildren {
  const inner = { ...scope, depth: scope.depth + 1 };
  return tokens.map((token) => node(token as MarkdownToken, inner));
}

function plainText(token: Token): string {
  if ('tokens' in token && token.tokens) return token.tokens.map(plainText).join('');
  if (token.type === 'html' && /^<br/i.test(token.text)) return '\n';
  return token.type === 'text' ? decodeEntities(token.text) : 'text' in token ? token.text : token.raw;
}

function table({ header, rows }: Tokens.Table, scope: Scope): ComponentChildren {
  const row = (cells: Tokens.TableCell[]): ComponentChildren => (
    <tr>
      {cells.map((cell) =>
        h(cell.header ? 'th' : 'td', { class: cell.align ?? undefined }, children(cell.tokens, scope)),
      )}
    </tr>
  );
  return (
    <>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls sideways, which the keyboard must be able to do. */}
      <div class="table" tabIndex={0}>
        <table>
          <thead>{row(header)}</thead>
          <tbody>{rows.map(row)}</tbody>
        </table>
      </div>
      <AnswerTableTools
        grid={[header, ...rows].map((cells) => cells.map(({ tokens }) => tokens.map(plainText).join('')))}
      />
    </>
  );
}

function link(token: Tokens.Link | Tokens.Image, { Link, depth }: Scope): ComponentChildren {
  const literal = token.type === 'link' && token.autolink;
  const label = literal ? token.text : token.text ? children(token.tokens, { depth }) : token.type;
  if (!Link) return label;
  const title = token.type === 'link' && token.title ? decodeEntities(token.title) : undefined;
  return (
    <Link href={literal ? token.href : decodeEntities(token.href)} title={title}>
      {label}
    </Link>
  );
}

/** A token as elements of our choosing. No attribute comes from the text, and an image is only a link. */
export function node(token: MarkdownToken, scope: Scope): ComponentChildren {
  if (scope.depth > MAX_DEPTH) return token.raw;
  switch (token.type) {
    case 'paragraph':
      return <p dir="auto">{children(token.tokens, scope)}</p>;
    case 'heading':
      // Models start at any depth and skip some, so the depth sets only the look.
      return h(`h${Math.min(token.depth + 1, 6)}`, { dir: 'auto', 'aria-level': 2 }, children(token.tokens, scope));
    case 'blockquote':
    case 'strong':
    case 'em':
    case 'del':
      return h(token.type, null, children(token.tokens, scope));
    case 'list':
      return token.ordered ? (
        <ol dir="auto" start={Number(token.start)}>
          {children(token.items, scope)}
        </ol>
      ) : (
        <ul dir="auto">{children(token.items, scope)}</ul>
      );
    case 'list_item':
      return <li>{children(token.tokens, scope)}</li>;
    case 'checkbox':
      return token.checked ? '☑ ' : '☐ ';
    case 'table':
      return table(token, scope);
    case 'code':
      return <CodeBlock code={token.text} language={token.lang?.split(/\s/, 1)[0]} />;
    case 'formula':
      return <Formula {...token} />;
    case 'codespan':
      return <code>{token.text}</code>;
    case 'link':
    case 'image':
      return link(token, scope);
    case 'text':
      return token.tokens ? children(token.tokens, scope) : decodeEntities(token.text);
    case 'escape':
      return token.text;
    case 'html':
      // A table cell has no other way to break a line.
      if (/^<br\s*\/?>$/i.test(token.text)) return <br />;
      return token.block ? <p class="verbatim">{token.text.trimEnd()}</p> : token.text;
    case 'br':
    case 'hr':
      return h(token.type, null);
    case 'space':
    case 'def':
      return null;
  }
}
