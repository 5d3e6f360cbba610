// Imports real spreadsheets and bank exports, and checks every number and date against other readers.
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { ROOT } from '@/scripts/browsers';
import { command } from '@/scripts/command';
import { readTableFile } from '@/tables/files/read-table-file';
import { opened } from '@/tests/table-files/read';
import { compared } from './files/compare';
import { run } from './jobs/apps/application';
import { pythonWith } from './python';

const FOLDER = join(ROOT, '..', 'shared', 'data', 'files');
const READERS = ['openpyxl==3.1.5', 'python-calamine==0.4.0', 'python-dateutil==2.9.0.post0'];

/** Any encoding leaves the numbers as they are, unless one of its letters takes in a separator. */
const answerTo = ({ id, options }, name: string) =>
  (id === 'encoding' && name.startsWith('deg-') ? 'gb18030' : undefined) ?? options[0].value;

async function imported(name: string) {
  const file = new Blob([readFileSync(join(FOLDER, name))]);
  const answers: Record<string, string> = {};
  try {
    for (;;) {
      const reading = await readTableFile(file, name, answers);
      if ('tables' in reading) return { name, answers, tables: await opened(reading) };
      for (const question of reading.questions) answers[question.id] = answerTo(question, name);
    }
  } catch (error) {
    return { name, answers, tables: [], refusal: error.message };
  }
}

await command(async () => {
  if (!existsSync(FOLDER)) throw new Error(`The files are not in ${FOLDER}.`);
  const files = [];
  for (const name of readdirSync(FOLDER)) if (/\.(?:csv|tsv|xlsx?|ods)$/i.test(name)) files.push(await imported(name));
  const wanted = files.map(({ name, answers }) => [join(FOLDER, name), answers.encoding ?? 'utf-8']);
  const script = join(import.meta.dirname, 'files', 'read.py');
  const { stdout } = await run(await pythonWith(READERS), [script, JSON.stringify(wanted)], { maxBuffer: 2 ** 30 });
  const theirs = JSON.parse(stdout);

  const tally = { files: files.length, 'no question': 0, questions: 0, refused: 0, 'no other reader': 0 };
  const totals = { 'rows compared': 0, 'rows that differ': 0, 'tables with rows left out untold': 0 };
  for (const [index, { name, answers, tables, refusal }] of files.entries()) {
    const asked = Object.keys(answers);
    tally[refusal ? 'refused' : asked.length > 0 ? 'questions' : 'no question']++;
    if (refusal || asked.length > 0) console.log(`${name}: ${refusal ?? `asks about ${asked.join(', ')}`}`);
    const { sheets, error } = theirs[index];
    if (error) {
      tally['no other reader']++;
      console.log(`${name}: the other readers fail with ${error}`);
      continue;
    }
    for (const table of tables) {
      const [{ wrong, left }] = sheets
        .map((sheet) => compared(table, sheet))
        .sort((a, b) => a.wrong.length - b.wrong.length || Math.abs(a.left) - Math.abs(b.left));
      // One is the header.
      const isUntold = left > 1 && !table.notes.some((note) => note.includes('set aside'));
      totals['rows compared'] += table.rowCount;
      totals['rows that differ'] += wrong.length;
      totals['tables with rows left out untold'] += Number(isUntold);
      if (wrong.length > 0) console.log(`${name}: ${wrong.length} rows differ, such as ${JSON.stringify(wrong[0])}`);
      if (isUntold) console.log(`${name}: ${left - 1} rows were left out with no note`);
    }
  }
  console.table({ ...tally, ...totals });
});
