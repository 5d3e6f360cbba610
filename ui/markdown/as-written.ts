const OURS = /^(`{3,}).*\n[\s\S]*?^\1$|^#{1,6} |^\|(?: --- \|)+$|^\| | \|(?= |$)|\\\|/gm;

/** A page's text as Markdown in which only its headings, tables and listings are marks. All else is shown as it stands. */
export function asWritten(text: string): string {
  // As entities, since a backslash before a bracket would begin a formula.
  const escaped = (part: string): string =>
    part
      .replace(/[!-,:-@[-`{-~]|(?<=^ *\d*)[-.]/gm, (mark) => `&#${mark.charCodeAt(0)};`)
      .replace(/(?<=\n) +/g, (indent) => '\u00a0'.repeat(indent.length));
  let [written, done] = ['', 0];
  for (const { 0: mark, index } of text.matchAll(OURS)) {
    written += escaped(text.slice(done, index)) + mark;
    done = index + mark.length;
  }
  return written + escaped(text.slice(done));
}
