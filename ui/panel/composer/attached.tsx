import type { VNode } from 'preact';
import type { MessageOptions } from '@/schema/journal/drafts';
import { Chip } from '@/ui/panel/chip';
import { ImportCard } from '@/ui/tables/lazy';
import { useActions } from '@/ui/use-actions';
import type { Draft } from './draft';
import { OptionChips } from './options-menu';
import type { Pending } from './pending';

/** What goes with the message. Removing one takes its button away, so the focus moves to the box. */
export function Attached({ draft }: { draft: Draft }): VNode {
  const { compose } = useActions();
  const { pending, options } = draft.message;
  const chips = pending.filter(({ job }) => !job);

  function remove(gone: Pending): void {
    draft.remove(gone);
    compose();
  }
  function choose(changes: MessageOptions): void {
    draft.choose(changes);
    compose();
  }

  return (
    <>
      <div class="imports">
        {[...draft.awaited, ...pending].map(
          (each) =>
            each.job && (
              <ImportCard
                key={each.key}
                job={each.job}
                awaited={draft.awaited.includes(each)}
                onClose={() => remove(each)}
              />
            ),
        )}
      </div>
      {(chips.length > 0 || options.format || options.tool) && (
        <div class="chips">
          {chips.map((each) => (
            <Chip key={each.key} kind={each.kind} label={each.label} onRemove={() => remove(each)} />
          ))}
          <OptionChips options={options} onChoose={choose} />
        </div>
      )}
    </>
  );
}
