// What a backup would add to the database as it is now. It only reads.

import type { RestorePreview } from '@/schema/backup';
import type { MemoryRow } from '@/schema/memory';
import type { ChatGrant, SiteRule } from '@/schema/policy';
import { filed } from '@/schema/policy';
import type { TableInfo } from '@/schema/tables';
import { db } from '@/storage/database';
import { gistOf } from '@/storage/memories';
import type { Outline } from './outline';
import { type ChatPlan, planChats } from './plan-chats';
import { type ModelPlan, planModels, planRules, planSettings } from './plan-choices';
import { planConnections } from './plan-connections';
import { planRecipes } from './plan-recipes';
import { planTables } from './plan-tables';

export type IsBlocked = (rules: SiteRule[], site: string) => boolean;

export interface Plan {
  preview: RestorePreview;
  chats: ChatPlan[];
  chatGrants: ChatGrant[];
  memories: MemoryRow[];
  /** By their id in the backup. */
  tables: Map<string, TableInfo>;
  models: ModelPlan;
  rules: SiteRule[];
}

async function newMemories({ memories }: Outline): Promise<MemoryRow[]> {
  const locals = await db.memories.toArray();
  const ids = new Set(locals.map(({ id }) => id));
  const gists = new Set(locals.map(({ text }) => gistOf(text)));
  return memories.filter(({ id, text }) => !ids.has(id) && gists.size < gists.add(gistOf(text)).size);
}

export async function planRestore(outline: Outline, isBlocked: IsBlocked): Promise<Plan> {
  const localRules = await db.rules.toArray();
  const blockedHere = (site: string): boolean => isBlocked(localRules, site);
  const { mcpServers, remoteAgents, isOrphan } = await planConnections(outline);
  const rules = planRules(
    outline.rules.filter(({ site }) => !isOrphan(site)),
    localRules,
    blockedHere,
  );
  const models = await planModels(outline);
  const settings = await planSettings(outline, models);
  const memories = await newMemories(outline);
  const tables = await planTables(outline.tables.values());
  const chats = await planChats(outline.chats.values());

  const granted = new Set(await db.chatGrants.toCollection().primaryKeys());
  const grants = chats.flatMap(({ id: chatId, chat: { title }, grants }) =>
    grants.flatMap((grant) => {
      const here = filed({ ...grant, chatId });
      return granted.has(here.id) || blockedHere(grant.site) || isOrphan(grant.site) ? [] : { title, grant, here };
    }),
  );
  const counted = (how: ChatPlan['how']): number => chats.filter((chat) => chat.how === how).length;
  const preview: RestorePreview = {
    chats: { added: counted('added'), longer: counted('longer'), copied: counted('copied') },
    memories: memories.map(({ text }) => text),
    tables: [...tables].map(([id, { name, rowCount }]) => {
      const was = outline.tables.get(id)?.table.name;
      return { name, rowCount, ...(was !== name && { was }) };
    }),
    models: models.added,
    mcpServers,
    remoteAgents,
    recipes: await planRecipes(outline),
    settings: settings.added,
    rules: rules.gains,
    chatGrants: grants.map(({ title, grant }) => ({ title, grant })),
    kept: { settings: settings.kept, sites: rules.kept },
  };
  return { preview, chats, chatGrants: grants.map(({ here }) => here), memories, tables, models, rules: rules.merged };
}
