import { useState } from 'preact/hooks';
import { errorText } from '@/lib/error-text';
import type { Note } from './layout';

/** Says `doing` until `work` gives its outcome or fails. `work` starts at once, so it may still request a permission. */
type Attempt = (doing: string, work: () => Promise<Note | undefined>) => Promise<void>;

/** What a `Status` shows. */
export function useNote(): [Note | undefined, Attempt, (note: Note | undefined) => void] {
  const [note, setNote] = useState<Note>();
  const attempt: Attempt = (doing, work) => {
    setNote({ tone: 'busy', text: doing });
    return work().then(setNote, (error) => setNote({ tone: 'bad', text: errorText(error) }));
  };
  return [note, attempt, setNote];
}
