import type { RefObject } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';

interface Follow {
  scroller: RefObject<HTMLDivElement | null>;
  content: RefObject<HTMLDivElement | null>;
  /** The user has left the bottom. */
  away: boolean;
  jump(): void;
}

/** Keeps the end of growing content in view, for as long as the user stays there. */
export function useFollow(): Follow {
  const scroller = useRef<HTMLDivElement>(null);
  const content = useRef<HTMLDivElement>(null);
  const following = useRef(true);
  const lastTop = useRef(0);
  const [away, setAway] = useState(false);

  const jump = (): void => {
    const box = scroller.current;
    if (!box) return;
    following.current = true;
    box.scrollTop = box.scrollHeight;
    lastTop.current = box.scrollTop;
    setAway(false);
  };

  useLayoutEffect(() => {
    const box = scroller.current;
    if (!box || !content.current) return undefined;
    const measure = (): void => {
      const gap = box.scrollHeight - box.scrollTop - box.clientHeight;
      const moved = box.scrollTop - lastTop.current;
      // Growth opens a gap too, so only a move upwards counts as leaving.
      if (gap < (moved > 0 ? 40 : 2)) following.current = true;
      else if (moved < 0) following.current = false;
      lastTop.current = box.scrollTop;
      setAway(!following.current);
    };
    const observer = new ResizeObserver(() => (following.current ? jump() : measure()));
    observer.observe(content.current);
    observer.observe(box);
    box.addEventListener('scroll', measure);
    box.addEventListener('click', ({ target }) => {
      // What the user unfolds should open downwards from where they clicked.
      if (target instanceof Element && target.closest('summary')) following.current = false;
    });
    return () => observer.disconnect();
  }, []);

  return { scroller, content, away, jump };
}
