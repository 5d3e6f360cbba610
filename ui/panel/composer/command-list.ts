import { SLASH_COMMANDS, type SlashCommand } from '@/schema/slash-commands';

export type ListedCommand = Pick<SlashCommand, 'name' | 'argument' | 'summary'>;

/** An input method may type the slash and the letters at full width, or accents apart from their letters. */
const folded = (text: string): string => text.normalize('NFKC').toLowerCase();

/** The commands that the text before the cursor could be the start of. One that is typed in full comes first. */
export function commandsFor(before: string, recipes: ListedCommand[]): ListedCommand[] {
  if (!/^[/／]\S{0,100}$/.test(before)) return [];
  const typed = folded(before).slice(1);
  const isWhole = ({ name }: ListedCommand): number => Number(folded(name) === typed);
  return [...SLASH_COMMANDS, ...recipes]
    .filter(({ name }) => folded(name).startsWith(typed))
    .sort((a, b) => isWhole(b) - isWhole(a));
}
