// A schedule's run is an ordinary chat, with no permission beyond the standing ones and the schedule's own page.
import { expandRecipe } from '@/background/recipes';
import { siteOf } from '@/permissions/sites';
import { tabFor } from '@/platform/schedules';
import type { Wishes } from '@/schema/journal/entries';
import { type ChatGrant, filed } from '@/schema/policy';
import type { Schedule, SchedulePlan, Spending } from '@/schema/schedules/schedule';
import { taskOf } from '@/schema/schedules/words';
import { enqueue } from '@/storage/chats/chats';
import { addGrants } from '@/storage/grants';

export const today = (): string => new Date().toDateString();

export const spentToday = ({ spent }: Schedule): Spending =>
  spent?.day === today() ? spent : { tokens: 0, dollars: 0 };

export function grantsOf({ url }: SchedulePlan, chatId: string): ChatGrant[] {
  const site = siteOf(url ?? '');
  return site ? ['open_page', 'read_page'].map((tool) => filed({ chatId, site, kind: 'tool', tool })) : [];
}

async function wishesOf(plan: SchedulePlan): Promise<Wishes> {
  const { url, watch, prompt = '' } = plan;
  const { recipe, prompt: task = taskOf(plan) } = await expandRecipe(prompt);
  if (!url) return task === prompt ? {} : { prompt: task, recipe };
  const opening = { tool: 'open_page', arguments: { url }, inOwnTab: true };
  const steps = watch ? [{ tool: 'read_page', arguments: {} }] : (recipe?.steps ?? []);
  const handsOver = !watch && (recipe?.handsOver ?? true);
  return { prompt: `${task}\n${url}`, recipe: { name: recipe?.name ?? '', steps: [opening, ...steps], handsOver } };
}

/** Queues the run's message, once however often it is called. Throws words for the user. */
export async function begin(schedule: Schedule, chatId: string, left: Spending): Promise<void> {
  const wishes = await wishesOf(schedule);
  const message = { ...wishes, chatId, text: taskOf(schedule), attachments: [], scheduled: left };
  await addGrants({ chat: grantsOf(schedule, chatId), rules: [] });
  await enqueue({ ...message, tab: await tabFor(chatId) }, undefined, chatId);
}
