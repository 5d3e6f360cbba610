import { t } from '@/lib/words';
import type { Attachment } from './journal/entries';

export interface SlashCommand {
  name: string;
  /** What follows the name, as the list of commands shows it. */
  argument: string;
  summary: string;
  /** Either runs one tool with no model, or asks the model about the page or selection. */
  does: { tool: string; parameter: string } | { prompt: string };
}

export const SLASH_COMMANDS: SlashCommand[] = [
  {
    name: 'weather',
    argument: t('city'),
    summary: t('Weather and forecast'),
    does: { tool: 'get_weather', parameter: 'city' },
  },
  {
    name: 'calc',
    argument: t('expression'),
    summary: t('Sums, units and currency'),
    does: { tool: 'calculate', parameter: 'expression' },
  },
  {
    name: 'read',
    argument: t('[address]'),
    summary: t('The text of this page or an address'),
    does: { tool: 'read_page', parameter: 'url' },
  },
  {
    name: 'summarize',
    argument: t('[focus]'),
    summary: t('Summarise the page or selection'),
    does: { prompt: 'Summarise the attached content.' },
  },
  {
    name: 'translate',
    argument: t('[language]'),
    summary: t('Translate the page or selection'),
    does: { prompt: 'Translate the attached content.' },
  },
  {
    name: 'explain',
    argument: t('[question]'),
    summary: t('Explain the page or selection'),
    does: { prompt: 'Explain the attached content in plain words.' },
  },
];

export function parseSlashCommand(text: string): { command: SlashCommand; rest: string } | undefined {
  const [, name = '', rest = ''] = /^\s*\/(\w+)(?:\s+(.*))?$/s.exec(text) ?? [];
  const command = SLASH_COMMANDS.find((each) => each.name === name.toLowerCase());
  return command && { command, rest: rest.trim() };
}

/** The pages that a message's command reads, besides those that are attached: the ones it names, or else the current one. */
export function pagesRead(text: string, attached: Pick<Attachment, 'kind'>[]): { named: string[]; current: boolean } {
  const slash = parseSlashCommand(text);
  if (slash && 'prompt' in slash.command.does) {
    const named = addressesIn(slash.rest, slash.command);
    return { named, current: named.length === 0 && attached.length === 0 };
  }
  if (slash?.command.name !== 'read') return { named: [], current: false };
  // "/read the page" names none. One word may be a host on the user's own network.
  const named =
    /\s/.test(slash.rest) && !/^\S*[/.]\S/.test(slash.rest)
      ? addressesIn(slash.rest, slash.command)
      : [slash.rest].filter(Boolean);
  if (named.length > 0) return { named, current: false };
  return { named: [], current: !attached.some(({ kind }) => kind === 'tab' || kind === 'file') };
}

function addressesIn(rest: string, command: SlashCommand): string[] {
  // "/explain node.js" names no page, but a summary of a dotted word can mean nothing else.
  if (command.name !== 'explain' && /^[\w-]+(?:\.[\w-]+)*\.[a-z]{2,}$/i.test(rest)) return [rest];
  const words = rest.split(/\s+/).filter((word) => /^(?:https?:\/\/|www\.|[\w-]+(?:\.[\w-]+)+\/)/i.test(word));
  return words.map((word) => word.replace(/[.,;:!?]$/, ''));
}
