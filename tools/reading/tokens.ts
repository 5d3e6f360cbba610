/** An estimate of what text costs inside a JSON result, meant to err on the high side. */
export function countTokens(text: string): number {
  let tokens = 0;
  for (let i = 0; i < text.length; i++) tokens += text.charCodeAt(i) < 128 ? 0.3 : 0.8;
  return tokens;
}
