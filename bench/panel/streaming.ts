import { readdirSync, readFileSync } from 'node:fs';
import { setTimeout } from 'node:timers/promises';
import type { App } from '@/tests/support/browser-app';

const KILOBYTES = Number(process.env.ANSWER_KB ?? 300);
/** Slower than the port's frames, so that every piece is sent to the panel and drawn. */
const PIECE = { characters: 500, ms: 40 };
const PATIENCE_MS = 10 * 60_000;

const SHAPES: Record<string, { opening: string; line(n: number): string; closing: string }> = {
  prose: {
    opening: '',
    line: (n) => `Part ${n} has **bold** words. ${'It goes on a while. '.repeat(8)}\n\n`,
    closing: '',
  },
  code: { opening: '```js\n', line: (n) => `const value${n} = compute("text", ${n}); // why\n`, closing: '```\n' },
  list: { opening: '', line: (n) => `- Item ${n} with **bold** words and \`code\`\n`, closing: '' },
  table: {
    opening: '| n | name | note |\n|-|-|-|\n',
    line: (n) => `| ${n} | Lamp ${n} | ships in *two* days |\n`,
    closing: '',
  },
};

/** Of every process of the browser, so the background and the port count too. Linux counts in hundredths. */
function cpuMs(root: number) {
  const processes = readdirSync('/proc')
    .filter((name) => /^\d+$/.test(name))
    .flatMap((pid) => {
      try {
        const fields = readFileSync(`/proc/${pid}/stat`, 'utf8').split(') ').at(-1)?.split(' ').map(Number) ?? [];
        return { pid: Number(pid), parent: fields[1], ticks: fields.slice(11, 15).reduce((a, b) => a + b) };
      } catch {
        return [];
      }
    });
  const ticksUnder = (id: number): number =>
    processes.reduce(
      (sum, { pid, parent, ticks }) => sum + (pid === id ? ticks : parent === id ? ticksUnder(pid) : 0),
      0,
    );
  return ticksUnder(root) * 10;
}

const event = (delta: object, reason: string | null = null) =>
  Buffer.from(`data: ${JSON.stringify({ choices: [{ index: 0, delta, finish_reason: reason }] })}\n\n`);

/** The processor time from sending to the finished answer, and that of each quarter of the stream. */
async function stream(app: App, text: string) {
  await app.reset();
  await app.openPanel();
  const cpu = () => cpuMs(app.browser.process()?.pid ?? Number.NaN);
  const marks: number[] = [];
  const { readable, writable } = new TransformStream();
  const writer = writable.getWriter();
  app.model.script(new Response(readable, { headers: { 'content-type': 'text/event-stream' } }));
  await app.panel.send('Write');
  await writer.write(event({ role: 'assistant' }));

  for (let at = 0; at < text.length; at += PIECE.characters) {
    if (at >= (marks.length * text.length) / 4) marks.push(cpu());
    await writer.write(event({ content: text.slice(at, at + PIECE.characters) }));
    await setTimeout(PIECE.ms);
  }
  marks.push(cpu());
  await writer.write(event({}, 'stop'));
  await writer.close();
  const isDrawn = async () => {
    await new Promise((painted) => requestAnimationFrame(() => requestAnimationFrame(painted)));
    return document.querySelector('article:has(.turn-foot) .markdown')?.textContent?.endsWith('The end.');
  };
  await app.panel.waitUntil('the whole answer', () => app.panel.evaluate(isDrawn), PATIENCE_MS);
  const [start = 0, first = 0, , third = 0, last = 0] = marks;
  return { total: cpu() - start, slowing: (last - third) / (first - start) };
}

/** An answer four times as long should cost four times as much, and its end no more than its start. */
export async function measureStreaming(app: App) {
  if (process.platform !== 'linux') return console.log('  streaming is measured on Linux only');
  for (const [name, { opening, line, closing }] of Object.entries(SHAPES)) {
    const answer = (kilobytes: number) => {
      let text = opening;
      for (let n = 0; text.length < kilobytes * 1000; n++) text += line(n);
      return `${text}${closing}\nThe end.`;
    };
    const short = await stream(app, answer(KILOBYTES / 4));
    const long = await stream(app, answer(KILOBYTES));
    console.log(
      `  ${name}: ${KILOBYTES / 4} kB ${short.total} ms of CPU, ${KILOBYTES} kB ${long.total} ms`,
      `(${(long.total / short.total / 4).toFixed(2)}× for each kB; last quarter ${long.slowing.toFixed(2)}× the first)`,
    );
  }
}
