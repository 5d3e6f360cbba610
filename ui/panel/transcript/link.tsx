import { BadgeCheck, TriangleAlert } from 'lucide-preact';
import type { ComponentChildren, VNode } from 'preact';
import { useMemo } from 'preact/hooks';
import { t } from '@/lib/words';
import { siteLabel } from '@/permissions/sites';
import type { Entry } from '@/schema/journal/entries';
import { ATTACHMENT_SCHEME } from '@/schema/names';
import { getFile } from '@/storage/queries';
import { download } from '@/ui/download';
import type { LinkProps } from '@/ui/markdown/nodes';
import { isPdf } from '@/ui/panel/composer/files';
import { checkCitation } from '@/ui/panel/derive/citations';
import { linkable, needsConfirmation } from '@/ui/panel/derive/link-trust';
import { useActions } from '@/ui/use-actions';
import './link.css';

async function openAttachment(address: string): Promise<void> {
  const { pathname, hash } = new URL(address);
  const file = await getFile(pathname);
  if (!file) throw new Error(t('That file is no longer stored. Add it to the chat again.'));
  if (/\.(?:docx|pptx|od[tp])$/i.test(file.name)) return download(file.blob, file.name);
  // Never the file's own type: an HTML file would open as a page of the extension.
  const type = isPdf(file.name, file.blob.type) ? 'application/pdf' : 'text/plain;charset=utf-8';
  window.open(URL.createObjectURL(new Blob([file.blob], { type })) + hash);
}

/** It has no address, so no middle click, menu or drag can open one behind our back. */
function GuardedLink({ onOpen, children }: { onOpen(): void; children: ComponentChildren }): VNode {
  return (
    // biome-ignore lint/a11y/useSemanticElements: an anchor needs an address, and a button cannot wrap with the text.
    <span
      role="link"
      tabIndex={0}
      onClick={onOpen}
      onAuxClick={(event) => event.button === 1 && onOpen()}
      onKeyDown={(event) => {
        if (event.key !== 'Enter') return;
        event.preventDefault();
        onOpen();
      }}
    >
      {children}
    </span>
  );
}

/** Until the `earlier` entries have been read, no link is trusted and no quotation is judged. */
export function AnswerLink({ href, title, children, earlier }: LinkProps & { earlier?: Entry[] }): VNode {
  const { run, report, confirmLink } = useActions();
  const quote = earlier && title;
  const { url, found, doubtful } = useMemo(() => {
    const url = linkable(href);
    return {
      url,
      found: earlier && quote && checkCitation(earlier, href, quote),
      doubtful: url && (!earlier || needsConfirmation(earlier, url)),
    };
  }, [href, quote, earlier]);

  function anchor(): ComponentChildren {
    if (quote && found?.startsWith(ATTACHMENT_SCHEME)) {
      return <GuardedLink onOpen={() => openAttachment(found).catch(report)}>{children}</GuardedLink>;
    }
    if (!url) return children;
    if (quote && found) {
      const showQuote = (event: Event): void => {
        event.preventDefault();
        void run({ type: 'show-quote', url: found, quote });
      };
      return (
        <a href={found} target="_blank" rel="noreferrer" onClick={showQuote}>
          {children}
        </a>
      );
    }
    if (doubtful) return <GuardedLink onOpen={() => confirmLink(url)}>{children}</GuardedLink>;
    return (
      <a href={url.href} title={url.href} target="_blank" rel="noreferrer">
        {children}
      </a>
    );
  }

  const host = url && (url.protocol === 'mailto:' ? url.pathname : siteLabel(url.origin));
  const showsItself =
    url && typeof children === 'string' && [url.href, `${url.origin}`, host].includes(children) && !url.username;
  const page = found && /#page=(\d+)$/.exec(found)?.[1];
  const place = [!showsItself && host, page && t('p. {page}', { page }).replace(' ', '\u00a0')]
    .filter(Boolean)
    .join(', ');
  return (
    <>
      <bdi>{anchor()}</bdi>
      {place && <bdi class="link-host"> ({place})</bdi>}
      {quote && ' '}
      {quote && found && (
        <span class="quotation">
          <BadgeCheck role="img" aria-label={t('Found in the source:')} />
          <q dir="auto">{quote}</q>
        </span>
      )}
      {quote && !found && (
        <span class="quotation missing" title={`“${quote}”`}>
          <TriangleAlert aria-hidden />
          {t('Not found in the source')}
        </span>
      )}
    </>
  );
}
