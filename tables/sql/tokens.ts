const TOKEN =
  /--[^\n]*|\/\*[\s\S]*?(?:\*\/|$)|x?'(?:[^']|'')*'|"(?:[^"]|"")*"|`[^`]*`|\[[^\]]*\]|(?:\d[\d_]*\.?\d*|\.\d+)(?:e[-+]?\d+)?(?!\w)|[\w$\u0080-\uffff]+|->>?|\|\||\S/gi;

/** A query's words, literals and signs, without its comments. */
export const tokensOf = (sql: string): RegExpExecArray[] =>
  [...sql.matchAll(TOKEN)].filter(([text]) => !/^(?:--|\/\*)/.test(text));

export type Insertion = [place: number, text: string];

/** Insertions at one place keep their order. */
export function withInsertions(sql: string, insertions: Insertion[]): string {
  let [text, done] = ['', 0];
  for (const [place, inserted] of insertions.toSorted(([a], [b]) => a - b)) {
    text += sql.slice(done, place) + inserted;
    done = place;
  }
  return text + sql.slice(done);
}
