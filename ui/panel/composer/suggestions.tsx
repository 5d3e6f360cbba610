import type { VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { t } from '@/lib/words';
import { isBlocked } from '@/permissions/rules';
import { siteLabel, siteOf } from '@/permissions/sites';
import type { SiteRule, Tab } from '@/schema/policy';
import { recipeCommands } from '@/storage/recipes/queries';
import { useActions } from '@/ui/use-actions';
import { useLive } from '@/ui/use-live';
import { commandsFor } from './command-list';

export interface Suggestion {
  name: string;
  hint?: string;
  detail: string;
  /** What the text before the cursor becomes. */
  before: string;
  tab?: Tab;
}

/** Commands after a leading `/`, and open tabs after an `@`, for the text before the cursor. */
export function useSuggestions(before: string, rules: SiteRule[]): Suggestion[] {
  const { host, report } = useActions();
  const [tabs, setTabs] = useState<Tab[]>([]);
  const recipes = useLive(recipeCommands) ?? [];
  const mention = /(?<=^|\s)@(\S{0,60})$/.exec(before)?.[1];
  const mentioning = mention !== undefined;
  useEffect(() => {
    if (mentioning) host.openTabs().then(setTabs, report);
    else setTabs([]);
  }, [host, mentioning]);

  const commands = commandsFor(before, recipes).map(({ name, argument, summary }) => ({
    name: `/${name}`,
    hint: argument,
    detail: summary,
    before: `/${name} `,
  }));
  if (!mentioning) return commands;
  return tabs.flatMap((tab) => {
    const site = siteOf(tab.url);
    if (!site || isBlocked(rules, site) || !`${tab.title} ${site}`.toLowerCase().includes(mention.toLowerCase()))
      return [];
    return [{ name: tab.title || tab.url, detail: siteLabel(site), before: before.slice(0, -mention.length - 1), tab }];
  });
}

export const LIST_ID = 'suggestions';

export const optionId = (index: number): string => `${LIST_ID}-${index}`;

interface Props {
  suggestions: Suggestion[];
  active: number;
  onPick(suggestion: Suggestion): void;
}

/** The focus stays in the message box, which handles the keys. */
export function SuggestionList({ suggestions, active, onPick }: Props): VNode {
  useEffect(() => void document.getElementById(optionId(active))?.scrollIntoView({ block: 'nearest' }), [active]);
  return (
    <div
      id={LIST_ID}
      class="menu"
      role="listbox"
      aria-label={t('Suggestions')}
      onMouseDown={(event) => event.preventDefault()}
    >
      {suggestions.map((suggestion, index) => (
        <button
          key={suggestion.tab?.id ?? suggestion.name}
          id={optionId(index)}
          type="button"
          class="row"
          role="option"
          tabIndex={-1}
          aria-selected={index === active}
          onClick={() => onPick(suggestion)}
        >
          <span class="clipped">
            {suggestion.name} <span class="muted">{suggestion.hint}</span>
          </span>
          <small class="clipped">{suggestion.detail}</small>
        </button>
      ))}
    </div>
  );
}
