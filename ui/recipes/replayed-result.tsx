import type { VNode } from 'preact';
import { t } from '@/lib/words';
import { siteLabel, siteOf } from '@/permissions/sites';
import type { SearchResults } from '@/schema/results';
import './recipes.css';

/** Such as a form's thanks, or its complaint. */
export function PageReply({ text }: { text: string }): VNode {
  return (
    <div class="recipe-box">
      <small>{t('The page now says')}</small>
      <p class="verbatim" dir="auto">
        {text}
      </p>
    </div>
  );
}

export function Hits({ results }: SearchResults): VNode {
  if (results.length === 0) return <p class="aside">{t('The search found nothing.')}</p>;
  return (
    <ol class="recipe-steps">
      {results.map(({ title, url, snippet }) => (
        <li key={url} dir="auto">
          <a href={siteOf(url) && url} target="_blank" rel="noreferrer">
            {title}
          </a>
          <p class="muted">
            {siteLabel(url)} · {snippet}
          </p>
        </li>
      ))}
    </ol>
  );
}
