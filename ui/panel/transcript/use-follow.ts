import type { RefObject } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';

interface Follow {
  scroller: RefObject<HTMLDivElement | null>;
  content: RefObject<HTMLDivElement | null>;
  /** The user has left the bottom. */
  away: boolean;
  jump(): void;
}

const positionOf = (box: Element): Record<'top' | 'end' | 'width', number> => ({
  top: box.scrollTop,
  end: box.scrollHeight - box.clientHeight,
  width: box.clientWidth,
});

/** Keeps the end of growing content in view, for as long as the user stays there. */
export function useFollow(): Follow {
  const scroller = useRef<HTMLDivElement>(null);
  const content = useRef<HTMLDivElement>(null);
  const following = useRef(true);
  const last = useRef({ top: 0, end: 0, width: 0 });
  const [away, setAway] = useState(false);

  const jump = (): void => {
    const box = scroller.current;
    if (!box) return;
    following.current = true;
    box.scrollTop = box.scrollHeight;
    last.current = positionOf(box);
    setAway(false);
  };

  useLayoutEffect(() => {
    const box = scroller.current;
    if (!box || !content.current) return undefined;
    const measure = (): void => {
      const [before, now] = [last.current, positionOf(box)];
      last.current = now;
      // Growth opens a gap too, and a new layout moves the view by itself. Only the user's move upwards is leaving.
      const laidOutAgain = now.end < before.end || now.width !== before.width;
      if (now.end - now.top < (now.top > before.top ? 40 : 2)) following.current = true;
      else if (now.top < before.top && !laidOutAgain) following.current = false;
      setAway(!following.current);
    };
    const observer = new ResizeObserver(() => (following.current ? jump() : measure()));
    observer.observe(content.current);
    observer.observe(box);
    box.addEventListener('scroll', measure);
    box.addEventListener('click', ({ target }) => {
      // What the user unfolds, edits or switches should open downwards from where they clicked.
      if (target instanceof Element && target.closest('summary, .user-message button')) following.current = false;
    });
    return () => observer.disconnect();
  }, []);

  return { scroller, content, away, jump };
}
