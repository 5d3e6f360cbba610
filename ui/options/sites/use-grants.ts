import { difference, reversal } from '@/permissions/changes';
import { neededPatterns } from '@/permissions/host-access';
import type { Standing } from '@/permissions/verdict';
import type { Held } from '@/schema/data/grant-commands';
import { heldGrants } from '@/storage/grant-queries';
import { useAhead, usePage } from '@/ui/options/use-page';
import { useLive } from '@/ui/use-live';

export interface EditableGrants {
  held: Held;
  /** What holds in a new chat. */
  standing: Standing;
  /** Call it first in a click, since it may ask for the browser's permission. With `deleted`, Undo is offered. */
  change(next: Held, deleted?: string): Promise<boolean>;
}

const patternsOf = ({ rules, chat }: Held): Set<string> => neededPatterns({ rules, chatGrants: chat, servers: [] });

export function useGrants(): EditableGrants | undefined {
  const { host, settings, write, offerUndo } = usePage();
  const [held, showWhile] = useAhead(useLive(heldGrants));
  if (!held) return undefined;

  function requestAdded(before: Held, after: Held): void {
    const had = patternsOf(before);
    const added = [...patternsOf(after)].filter((pattern) => !had.has(pattern));
    if (added.length > 0) host.requestAccess(added);
  }

  async function undo(before: Held, after: Held): Promise<void> {
    requestAdded(after, before);
    await write({ type: 'change-grants', ...reversal(before, after, await heldGrants()) });
  }

  return {
    held,
    standing: { ...settings, rules: held.rules, chat: [] },
    async change(next, deleted) {
      requestAdded(held, next);
      const made = await showWhile(next, write({ type: 'change-grants', ...difference(held, next) }));
      if (made && deleted) offerUndo({ text: deleted, undo: () => undo(held, next) });
      return made;
    },
  };
}
