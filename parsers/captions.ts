const CUE = /^(?:(\d+):)?(\d\d):(\d\d)[.,]\d+ +--> .*\n((?:.+\n?)*)/gm;
/** A time is written this often, which is near enough to find the place and costs few tokens. */
const STAMP_SECONDS = 20;
const ESCAPES: Record<string, string> = { amp: '&', lt: '<', gt: '>', nbsp: ' ' };

export const areCaptions = (text: string): boolean => /^\s*(?:WEBVTT|\d+\n\d\d:\d\d:\d\d,\d+ --> )/.test(text);

/** WebVTT or SubRip as paragraphs that start with their time. */
export function transcriptOf(captions: string): string {
  let [text, previous, stamped] = ['', '', -Infinity];
  for (const [, hours = '0', minutes, seconds, lines = ''] of captions.matchAll(CUE)) {
    const time = (Number(hours) * 60 + Number(minutes)) * 60 + Number(seconds);
    for (const marked of lines.split('\n')) {
      const line = marked
        .replace(/<v(?:\.\S+)? ([^>]*)>/g, '$1: ')
        .replace(/<[^>]*>/g, '')
        .replace(/&(amp|lt|gt|nbsp);/g, (_, name: string) => ESCAPES[name] ?? '')
        .trim();
      // Captions that roll show each line twice.
      if (!line || line === previous) continue;
      if (time - stamped >= STAMP_SECONDS) {
        text += `\n\n[${Number(hours) ? `${Number(hours)}:${minutes}` : Number(minutes)}:${seconds}]`;
        stamped = time;
      }
      text += ` ${line}`;
      previous = line;
    }
  }
  return text.trim();
}
