import type { Draft } from '@/schema/model';

const OPEN = '<think>';
const CLOSE = '</think>';

/**
 * Parts reasoning from the answer, for models that write both as text. Each character is looked at once,
 * and the result does not depend on how the text was cut into pieces.
 */
export class ThinkTags {
  /** `unsure`: a closing tag may yet show that the text so far was reasoning, opened by the server's template. */
  private state: 'start' | 'thinking' | 'unsure' | 'answer' = 'start';
  private held = '';
  /** The length of the run of backticks being read, and of the one that opened the code we are in. */
  private ticks = 0;
  private codeMark = 0;

  constructor(private readonly draft: Draft) {}

  add(piece: string): void {
    const text = this.held + piece;
    const tail = text.slice(Math.max(0, text.lastIndexOf('<')));
    const mayBeTag = this.state !== 'answer' && [OPEN, CLOSE].some((tag) => tag !== tail && tag.startsWith(tail));
    this.held = mayBeTag ? tail : '';
    for (const part of text.slice(0, text.length - this.held.length).split(/(<\/?think>)/)) {
      if (part === OPEN || part === CLOSE) this.tag(part);
      else this.write(part);
    }
  }

  end(): void {
    this.write(this.held);
    this.held = '';
  }

  private tag(tag: string): void {
    this.settleTicks();
    if (this.state === 'start') this.state = tag === OPEN ? 'thinking' : 'answer';
    else if (this.state === 'thinking' && tag === CLOSE) this.state = 'answer';
    else if (this.state !== 'unsure' || this.codeMark > 0) this.write(tag);
    else {
      this.state = 'answer';
      // An opening tag in mid-answer is a quotation, and so is any tag once the reasoning has come in its own field.
      if (tag === OPEN || this.draft.reasoning) this.write(tag);
      else Object.assign(this.draft, { reasoning: this.draft.text, text: '' });
    }
  }

  private write(part: string): void {
    const field = this.state === 'thinking' ? 'reasoning' : 'text';
    const text = this.draft[field] ? part : part.trimStart();
    if (!text) return;
    this.draft[field] += text;
    if (this.state === 'start') this.state = 'unsure';
    if (this.state !== 'unsure') return;
    for (const char of text) {
      if (char === '`') this.ticks++;
      else this.settleTicks();
    }
  }

  private settleTicks(): void {
    if (this.codeMark === 0) this.codeMark = this.ticks;
    else if (this.codeMark === this.ticks) this.codeMark = 0;
    this.ticks = 0;
  }
}
