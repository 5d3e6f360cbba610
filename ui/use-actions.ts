import { createContext } from 'preact';
import { useContext } from 'preact/hooks';
import { errorText } from '@/lib/error-text';
import type { Command } from '@/schema/commands';
import type { Host } from '@/schema/host';

/** What any part of the panel may do. It never changes, so using it redraws nothing. */
export interface Actions {
  host: Host;
  /** Sends a command, and shows the reason if it fails. Resolves to whether it worked. */
  run(command: Command): Promise<boolean>;
  /** Shows a problem above the message box; `undefined` clears it. */
  report(problem: unknown): void;
  /** Puts the cursor in the message box, after `text` if the box is empty. */
  compose(text?: string): void;
  /** Shows the whole address, and lets the user open it. */
  confirmLink(url: URL): void;
}

/** The actions that every page has, given where it shows a problem. */
export function basicActions(host: Host, show: (problem?: string) => void): Pick<Actions, 'host' | 'run' | 'report'> {
  const report = (cause: unknown): void => show(cause === undefined ? undefined : errorText(cause));
  async function run(command: Command): Promise<boolean> {
    report(undefined);
    try {
      await host.command(command);
      return true;
    } catch (error) {
      report(error);
      return false;
    }
  }
  return { host, run, report };
}

export const ActionsContext = createContext<Actions>(undefined as never);

export const useActions = (): Actions => useContext(ActionsContext);
