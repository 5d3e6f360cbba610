// What a tool wrote for the model, in the user's words. Few chats need those, so they are loaded when one does.
import type { ToolFailure } from '@/schema/journal/envelope';
import { lazy } from '@/ui/lazy';
import { Notice } from '@/ui/panel/notice';

export const Failure = lazy(async () => {
  const { failureText } = await import('@/ui/panel/derive/failure-text');
  return ({ error }: { error: ToolFailure }) => <Notice alert text={failureText(error)} />;
});

export const ResultNote = lazy(async () => {
  const { noteText } = await import('@/ui/panel/derive/note-text');
  return ({ note }: { note: string }) => <small>{noteText(note)}</small>;
});
