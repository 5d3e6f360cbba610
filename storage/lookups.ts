// What the tools' briefings read before every request.
import { cached } from './cached';
import { db } from './database';
import { allMemories } from './memory/queries';
import { siteRules } from './queries';
import { allTables } from './tables/queries';

export const knownMemories = cached(db.memories, allMemories);
export const knownRules = cached(db.rules, siteRules);
export const knownTables = cached(db.userTables, allTables);
