/** Spells out the characters that would hide text or reorder it, so that what is shown is what is there. */
export function reveal(text: string): string {
  return text.replace(/(?![\n ])[\p{C}\p{Z}\p{Default_Ignorable_Code_Point}]/gu, (character) => {
    const code = character.codePointAt(0)?.toString(16).toUpperCase().padStart(4, '0');
    return `‹U+${code}›`;
  });
}
