import { t } from '@/lib/words';

export interface SlashCommand {
  name: string;
  /** What follows the name, as the list of commands shows it. */
  argument: string;
  summary: string;
  /** Either runs one tool with no model, or asks the model about the page or selection. */
  does: { tool: string; parameter: string; optional?: boolean } | { prompt: string };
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
    does: { tool: 'read_page', parameter: 'url', optional: true },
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

/** The pages that "/summarize example.com/a" names. If there are any, the current tab is not meant. */
export function addressesNamed({ command, rest }: { command: SlashCommand; rest: string }): string[] {
  // "/explain node.js" names no page, but a summary of a dotted word can mean nothing else.
  if (command.name !== 'explain' && /^[\w-]+(?:\.[\w-]+)*\.[a-z]{2,}$/i.test(rest)) return [rest];
  const words = rest.split(/\s+/).filter((word) => /^(?:https?:\/\/|www\.|[\w-]+(?:\.[\w-]+)+\/)/i.test(word));
  return words.map((word) => word.replace(/[.,;:!?]$/, ''));
}
