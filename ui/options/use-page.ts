import { createContext } from 'preact';
import { useContext, useEffect, useRef, useState } from 'preact/hooks';
import type { Command, ToolInfo } from '@/schema/commands';
import type { Host } from '@/schema/host';
import type { Settings } from '@/schema/settings';
import { mcpServers } from '@/storage/connections/mcp-queries';
import { getSettings } from '@/storage/queries';
import { basicActions } from '@/ui/use-actions';
import { useLive } from '@/ui/use-live';

export interface Deletion {
  /** What was deleted, as a sentence. */
  text: string;
  undo(): void;
}

interface Page {
  host: Host;
  settings: Settings;
  /** The host permissions that the browser has granted. */
  granted: string[];
  /** Sends a write and says whether it was made. The page shows the reason if it was not. */
  write(command: Command): Promise<boolean>;
  update(changes: Partial<Settings>): Promise<boolean>;
  offerUndo(deletion: Deletion): void;
}

export const PageContext = createContext<Page | undefined>(undefined);

export const usePage = (): Page => useContext(PageContext) as Page;

export function usePageState(
  host: Host,
  onFailure: (message: string | undefined) => void,
  offerUndo: Page['offerUndo'],
): Page | undefined {
  const [settings, showWhile] = useAhead(useLive(getSettings));
  const [granted, setGranted] = useState<string[]>();
  useEffect(() => host.watchAccess(setGranted), [host]);
  if (!settings || !granted) return undefined;

  const { run: write } = basicActions(host, onFailure);
  const update: Page['update'] = (changes) =>
    showWhile({ ...settings, ...changes }, write({ type: 'update-settings', changes }));
  return { host, settings, granted, write, update, offerUndo };
}

/**
 * A stored value, shown as changed while its write is on the way. Without this a second quick click would
 * build on the old value and undo the first.
 */
export function useAhead<Value>(stored: Value): [Value, (next: Value, write: Promise<boolean>) => Promise<boolean>] {
  const [ahead, setAhead] = useState<Value>();
  const writing = useRef(0);
  useEffect(() => {
    if (writing.current === 0) setAhead(undefined);
  }, [stored]);

  async function showWhile(next: Value, write: Promise<boolean>): Promise<boolean> {
    setAhead(next);
    writing.current++;
    const made = await write;
    writing.current--;
    if (!made) setAhead(undefined);
    return made;
  }
  return [ahead ?? stored, showWhile];
}

export function useTools(): ToolInfo[] | undefined {
  const { host } = usePage();
  // A section that is kept for its typing may outlast a server's list.
  const servers = useLive(mcpServers);
  const [reply, setReply] = useState<ToolInfo[] | Error>();
  useEffect(() => {
    if (servers) host.command({ type: 'list-tools' }).then(setReply, setReply);
  }, [host, servers]);
  if (reply instanceof Error) throw reply;
  return reply;
}
