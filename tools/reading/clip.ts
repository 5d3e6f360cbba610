/** Text of at most `length` characters, which ends in an ellipsis if it was longer. */
export function clip(text: string, length: number): string {
  return text.length <= length ? text : `${text.slice(0, length - 1).toWellFormed()}…`;
}
