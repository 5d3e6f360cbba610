/** Text of at most `length` characters, which ends in an ellipsis if it was longer. No character is cut in two. */
export function clip(text: string, length: number): string {
  if (text.length <= length) return text;
  return `${text
    .slice(0, length - 1)
    .replace(/[\ud800-\udbff]$/, '')
    .toWellFormed()}…`;
}

export const oneLine = (text: string): string => text.replace(/\s+/g, ' ').trim();
