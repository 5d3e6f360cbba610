import type { ReachContext } from '@/agent/tool';
import { typeOfFile } from '@/lib/file-types';
import type { Step } from '@/schema/acting/acting';
import { type ChatFile, fileCalled, noSuchFile } from '@/schema/files/chat-files';
import type { Source } from '@/schema/policy';
import { tableSource } from '@/schema/tables/names';

/** A file comes before a table, so "stock.csv" is what the user attached, and "stock" is the table as it is now. */
async function meantBy(wanted: string, { atHand, tables }: ReachContext): Promise<ChatFile> {
  const { files, tablesSeen } = atHand();
  const file = fileCalled(files, wanted);
  if (file) return file;
  const all = await tables.all();
  const table = all.find(({ name }) => [name, `${name}.csv`].includes(wanted.toLowerCase()));
  if (table) {
    const content = { tableId: table.id, revision: table.revision };
    return { name: `${table.name}.csv`, content, source: tableSource(table) };
  }
  const seen = all.filter((each) => tablesSeen.includes(each.name) || tablesSeen.includes(tableSource(each).id));
  throw noSuchFile([...files, ...seen].map(({ name }) => name));
}

/** Gives each upload its file, which the approval is then bound to. `from` is where they came from. */
export async function withFiles(found: Step[], context: ReachContext): Promise<{ steps: Step[]; from: Source[] }> {
  const from = new Map<string, Source>();
  const steps: Step[] = [];
  for (const step of found) {
    if (step.action.do !== 'upload') {
      steps.push(step);
      continue;
    }
    const { name, content, source, site } = await meantBy(step.action.value?.trim() ?? '', context);
    const { size, type } = await context.acting.measure(content, site);
    from.set(source.id, source);
    steps.push({ ...step, file: { name, size, type: typeOfFile(name, type), content } });
  }
  return { steps, from: [...from.values()] };
}
