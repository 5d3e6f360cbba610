import { ArrowDown } from 'lucide-preact';
import type { ComponentChildren, VNode } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { SavedModel } from '@/schema/model';
import { IconButton } from '@/ui/icon-button';
import { EMPTY_HISTORY } from '@/ui/panel/derive/turns';
import type { OpenChat } from '@/ui/panel/use-chat';
import { EntriesContext } from './answer';
import { Progress } from './progress';
import { TurnView } from './turn';
import { useFollow } from './use-follow';
import './transcript.css';

const PAGE = 30;

interface Props {
  open?: OpenChat;
  model?: SavedModel;
  /** What stands in for an empty chat. */
  children: ComponentChildren;
}

export function Transcript({ open, model, children }: Props): VNode {
  const { entries, turns } = open?.history ?? EMPTY_HISTORY;
  const { scroller, content, away, jump } = useFollow();
  const allEntries = useRef(entries);
  allEntries.current = entries;

  // A long chat opens on its latest turns. The start then stays put, so that nothing vanishes above the reader.
  const start = useRef<number>(undefined);
  if (open) start.current = Math.min(start.current ?? Infinity, Math.max(turns.length - PAGE, 0));
  const [earlier, setEarlier] = useState(0);
  const first = Math.max((start.current ?? 0) - earlier, 0);
  const last = turns.at(-1);

  useLayoutEffect(jump, [last?.user]);

  return (
    <EntriesContext.Provider value={allEntries}>
      {children}
      <div class="scroller" ref={scroller}>
        {first > 0 && (
          <button type="button" class="quiet more" onClick={() => setEarlier(earlier + PAGE)}>
            Show earlier turns
          </button>
        )}
        <div role="log" aria-label="Conversation" aria-busy={!open} ref={content}>
          {turns.slice(first).map((turn) => (
            <TurnView key={turn.user.id} turn={turn} latest={turn === last} model={turn === last ? model : undefined} />
          ))}
          {open?.chat && open.busy && <Progress chat={open.chat} entries={entries} />}
        </div>
      </div>
      {away && <IconButton icon={ArrowDown} label="Jump to the latest" class="jump" onClick={jump} />}
    </EntriesContext.Provider>
  );
}
