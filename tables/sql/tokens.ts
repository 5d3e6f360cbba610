const TOKEN =
  /--[^\n]*|\/\*[\s\S]*?(?:\*\/|$)|x?'(?:[^']|'')*'|"(?:[^"]|"")*"|`[^`]*`|\[[^\]]*\]|(?:\d[\d_]*\.?\d*|\.\d+)(?:e[-+]?\d+)?(?!\w)|[\w$\u0080-\uffff]+|->>?|\|\||\S/gi;

/** A query's words, literals and signs, without its comments. */
export const tokensOf = (sql: string): RegExpExecArray[] =>
  [...sql.matchAll(TOKEN)].filter(([text]) => !/^(?:--|\/\*)/.test(text));
