import { printTable, sum } from '@/bench/report';
import type { ScriptRun } from './by-script';
import type { SidehandRun } from './by-sidehand';

export interface Score {
  id: string;
  rows?: number;
  first: SidehandRun;
  granted: SidehandRun;
  script: ScriptRun;
}

const failedRun = ({ first, granted }: Score) => [first, granted].find(({ misses }) => misses.length > 0);
const brief = (text: string) => text.replace(/\s+/g, ' ').slice(0, 300);

export function verdictOf(score: Score) {
  const failed = failedRun(score);
  const { misses } = score.script;
  return [
    failed
      ? `FAIL ${score.id}: ${brief(failed.misses.join('; '))}\n     It said: ${brief(failed.answer)}`
      : `done ${score.id}`,
    ...(misses.length > 0 ? [`     The Playwright script failed: ${brief(misses.join('; '))}`] : []),
  ].join('\n');
}

function figures(scores: Score[]) {
  const total = (of: (score: Score) => number) => sum(scores.map(of));
  const whole = (value: number) => Math.round(value).toLocaleString('en');
  const [ours, theirs] = [total(({ granted }) => granted.ms), total(({ script }) => script.ms)];
  const scriptsWorked = scores.every(({ script }) => script.misses.length === 0);
  const comparable = scriptsWorked && !scores.some(failedRun);
  return [
    whole(total(({ granted }) => granted.steps)),
    whole(total(({ first }) => first.cards)),
    whole(total(({ granted }) => granted.cards)),
    whole(total(({ granted }) => granted.tokens)),
    whole(total(({ granted }) => granted.bytes) / 1000),
    (ours / 1000).toFixed(1),
    scriptsWorked ? (theirs / 1000).toFixed(1) : 'failed',
    comparable ? `${(ours / theirs).toFixed(1)}×` : '',
  ];
}

function printBulk(scores: Score[]) {
  if (scores.length === 0) return;
  console.log();
  printTable(
    [
      'Many rows',
      'Done',
      'Requests',
      'Cards',
      'ms a row',
      'Playwright',
      'Ratio',
      'Entries',
      'Panel elements',
      'Worker MB',
    ],
    scores.map((score) => {
      const { id, rows, first, script } = score;
      const { entries, elements, heap } = first.load;
      const times = [first.ms / rows, script.ms / rows].map((ms) => ms.toFixed(1));
      const ratio = script.misses.length > 0 ? 'failed' : `${(first.ms / script.ms).toFixed(1)}×`;
      const memory = heap ? (heap / 2 ** 20).toFixed(1) : '';
      return [
        id,
        failedRun(score) ? 'no' : 'yes',
        first.steps,
        first.cards,
        ...times,
        ratio,
        entries,
        elements,
        memory,
      ].map(String);
    }),
  );
}

export function printReport(all: Score[], browser: string, model?: string) {
  const scores = all.filter(({ rows }) => !rows);
  const done = scores.filter((score) => !failedRun(score));
  console.log();
  printTable(
    [
      `Job, in ${browser}`,
      'Done',
      'Steps',
      'Cards at first',
      'With grants',
      'Tokens',
      'kB',
      'Seconds',
      'Playwright',
      'Ratio',
    ],
    [
      ...scores.map((score) => [score.id, failedRun(score) ? 'no' : 'yes', ...figures([score])]),
      ...(done.length > 0 ? [['All that were done', `${done.length} of ${scores.length}`, ...figures(done)]] : []),
    ],
  );
  printBulk(all.filter(({ rows }) => rows));
  const paused = scores.filter(({ granted }) => granted.continues > 0).map(({ id }) => id);
  if (paused.length > 0)
    console.log(`These stopped at the limit of steps and needed "Continue": ${paused.join(', ')}.`);
  console.log(
    model
      ? `The model was ${model}, and the seconds include its time.`
      : "A scripted solver answered at once in a model's place, from what the requests showed it. This measures the tools, not a model.",
  );
  console.log('Tokens (o200k, without pictures) and kB are those of all requests. Playwright ran in Chromium.');
  console.log('The pages of components/ are our own, around AG Grid, Quill, SortableJS and Chart.js.');
}
