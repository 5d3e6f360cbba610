// Runs before each Node test file. Files share a process, so each must start without the last one's rows.
import 'fake-indexeddb/auto';
import { db } from '@/storage/database';

await Promise.all(db.tables.map((table) => table.clear()));
