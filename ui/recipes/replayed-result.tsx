import type { VNode } from 'preact';
import { t } from '@/lib/words';
import { siteLabel, siteOf } from '@/permissions/sites';
import type { Acted } from '@/schema/acting/acting';
import type { SearchResults } from '@/schema/results';
import './recipes.css';

const MOST_LINES = 8;
/** The lines of a change that are for the model: controls, and what Sidehand itself says of the tab. */
const NOT_THE_PAGES = /^(?:\[\d+\]|## |Gone: |The (?:tab|frame|page) |A new tab |Nothing that |\d+ more lines)/;

/** Such as a form's thanks, or its complaint. */
function PageReply({ changed }: Acted): VNode | null {
  const lines = changed.split('\n').filter((line) => !NOT_THE_PAGES.test(line));
  if (lines.length === 0) return null;
  const shown = lines.slice(0, MOST_LINES).map((line) => line.replace(/^# /, ''));
  return (
    <div class="recipe-box">
      <small>{t('The page now says')}</small>
      <p class="verbatim" dir="auto">
        {[...shown, ...(lines.length > MOST_LINES ? ['…'] : [])].join('\n')}
      </p>
    </div>
  );
}

function Hits({ results }: SearchResults): VNode {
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

/** A result that no model will put into words. */
export function ReplayedResult({ tool, result }: { tool: string; result: unknown }): VNode {
  return tool === 'act_on_page' ? <PageReply {...(result as Acted)} /> : <Hits {...(result as SearchResults)} />;
}
