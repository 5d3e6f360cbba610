// What a backup would add to the database as it is now. It only reads.

import { connectionSite, isConnection } from '@/schema/connections/connection';
import type { Additions, RestorePreview } from '@/schema/data/backup';
import { filed, type SiteRule } from '@/schema/policy';
import type { Settings } from '@/schema/settings';
import { db } from '@/storage/database';
import { jsonWithout, readKeySpellings } from '@/storage/keys';
import type { Stored } from '@/storage/registry';
import type { Outline } from './outline';
import { KINDS, partOf, type Restored } from './parts';
import { type ChatPlan, planChats } from './plan-chats';
import { type ModelPlan, planModels, planRules, planSettings } from './plan-choices';
import { planRecipes } from './plan-recipes';
import { planTables } from './plan-tables';
import { lineOf } from './stored';

export type IsBlocked = (rules: SiteRule[], site: string) => boolean;

type Rows<How> = { [Kind in Restored<How>]: Stored<Kind>[] };

export interface Plan {
  preview: RestorePreview;
  /** What is written once the file has been read again. */
  rows: Rows<'as a list' | 'by its plan'>;
  chats: ChatPlan[];
  /** The id here of each table that is added, by its id in the backup. */
  tableIds: Map<string, string>;
  modelIdHere: ModelPlan['idHere'];
}

async function planLists(outline: Outline): Promise<{ rows: Rows<'as a list'>; shown: Additions[] }> {
  const keys = await readKeySpellings();
  const rows: Record<string, unknown[]> = {};
  const shown: Additions[] = [];
  for (const kind of KINDS) {
    const part = partOf(kind);
    if (part.restored !== 'as a list') continue;
    const here = (await db.table(kind).toArray()).map((row) => lineOf(kind, row));
    const fresh = part.fresh(outline.linesOf(kind), JSON.parse(jsonWithout(keys, here)));
    rows[kind] = fresh.map(part.toRow);
    if (fresh.length > 0) shown.push({ title: part.title, items: fresh.map(part.item), afterwards: part.afterwards });
  }
  return { rows: rows as Rows<'as a list'>, shown };
}

export async function planRestore(outline: Outline, isBlocked: IsBlocked): Promise<Plan> {
  const localRules = await db.rules.toArray();
  const blockedHere = (site: string): boolean => isBlocked(localRules, site);
  const lists = await planLists(outline);
  const known = await Promise.all([db.mcpServers.toArray(), db.remoteAgents.toArray()]);
  const connected = new Set([...known, lists.rows.mcpServers, lists.rows.remoteAgents].flat().map(connectionSite));
  // A grant for a connection that is neither here nor added.
  const isOrphan = (site: string): boolean => isConnection(site) && !connected.has(site);
  const rules = planRules(
    outline.linesOf('rules').filter(({ site }) => !isOrphan(site)),
    localRules,
    blockedHere,
  );
  const models = await planModels(outline);
  const settings = await planSettings(outline, models);
  const recipes = await planRecipes(outline);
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
    lists: lists.shown,
    tables: [...tables].map(([id, { name, rowCount }]) => {
      const was = outline.tables.get(id)?.table.name;
      return { name, rowCount, ...(was !== name && { was }) };
    }),
    models: models.added,
    recipes,
    settings: settings.added,
    rules: rules.gains,
    chatGrants: grants.map(({ title, grant }) => ({ title, grant })),
    kept: { settings: settings.kept, sites: rules.kept },
  };
  const rows: Plan['rows'] = {
    ...lists.rows,
    settings: Object.entries(settings.added).map(([name, value]) => ({ name: name as keyof Settings, value })),
    models: models.added,
    rules: rules.merged,
    recipes,
    chatGrants: grants.map(({ here }) => here),
    userTables: [...tables.values()],
  };
  const tableIds = new Map([...tables].map(([id, table]) => [id, table.id]));
  return { preview, rows, chats, tableIds, modelIdHere: models.idHere };
}
