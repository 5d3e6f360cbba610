// What the tools' briefings read before every request.
import { cached } from './cached';
import { db } from './database';
import { allMemories } from './memory-queries';
import { allTables } from './table-queries';

export const knownMemories = cached(db.memories, allMemories);
export const knownTables = cached(db.userTables, allTables);
