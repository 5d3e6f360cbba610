import { ArrowDown } from 'lucide-preact';
import type { ComponentChildren, VNode } from 'preact';
import { useEffect, useLayoutEffect, useMemo, useRef, useState } from 'preact/hooks';
import { t } from '@/lib/words';
import type { SavedModel } from '@/schema/model';
import { IconButton } from '@/ui/icon-button';
import { EMPTY_HISTORY } from '@/ui/panel/derive/history';
import type { OpenChat } from '@/ui/panel/use-chat';
import { HistoryContext, Markdown } from './answer';
import { AtRestContext } from './at-rest';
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
  const history = open?.history ?? EMPTY_HISTORY;
  const { entries, turns, whole } = history;
  const { scroller, content, away, jump } = useFollow();
  // A new reference has the links judged again, once all that they may rest on has been read.
  const held = useMemo(() => ({ current: history }), [whole]);
  held.current = history;

  // A long chat opens on its latest turns. The start then stays put, so that nothing vanishes above the reader.
  const start = useRef<number>(undefined);
  if (whole) start.current = Math.min(start.current ?? Infinity, Math.max(turns.length - PAGE, 0));
  const [earlier, setEarlier] = useState(0);
  const first = Math.max((start.current ?? 0) - earlier, 0);
  const last = turns.at(-1);

  // Only what happens after the chat has been drawn is news to a screen reader.
  const [announcing, setAnnouncing] = useState(false);
  useEffect(() => setAnnouncing(whole), [whole]);

  // Before there is an answer, which would otherwise push down the buttons that are under it already.
  useEffect(() => void (last && Markdown.preload()), [!last]);

  // For a message just sent, and not for a move to another branch.
  useLayoutEffect(jump, [entries.findLast(({ type, thread }) => type === 'user' && !thread)]);

  return (
    <HistoryContext.Provider value={held}>
      {children}
      <div class="scroller" ref={scroller}>
        {first > 0 && (
          <button type="button" class="quiet more" onClick={() => setEarlier(earlier + PAGE)}>
            {t('Show earlier turns')}
          </button>
        )}
        <div
          role="log"
          aria-label={t('Conversation')}
          aria-busy={!whole}
          aria-live={announcing ? 'polite' : 'off'}
          ref={content}
        >
          <AtRestContext.Provider value={open?.chat?.state === 'idle' && !open.busy}>
            {turns.slice(first).map((turn) => (
              // A message's versions share their parent, so the button that moves between them keeps the focus.
              <TurnView
                key={turn.user.parentId ?? ''}
                turn={turn}
                latest={turn === last}
                model={turn === last ? model : undefined}
              />
            ))}
          </AtRestContext.Provider>
          {open?.chat && open.busy && <Progress chat={open.chat} history={history} />}
        </div>
      </div>
      {away && <IconButton icon={ArrowDown} label={t('Jump to the latest')} class="jump" onClick={jump} />}
    </HistoryContext.Provider>
  );
}
