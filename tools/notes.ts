import type { ToolContext } from '@/agent/tool';
import type { Note } from '@/lib/words';

/** Tells the user the notes, and gives them as the result's `note` for the model. */
export function noted(notes: Note[], { tell }: ToolContext): { note?: string } {
  if (notes.length === 0) return {};
  const text = (side: 'forModel' | 'forUser'): string =>
    [...new Set(notes.map((note) => (typeof note === 'string' ? note : note[side])))].join(' ');
  tell(text('forUser'));
  return { note: text('forModel') };
}
