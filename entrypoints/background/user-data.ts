import type { Memory, MemoryLookup } from '@/schema/memory';
import type { Binding } from '@/schema/world';
import type { Handlers } from './handler';

export const memoryLookup: MemoryLookup = { all: async () => [] };
export const bindMemory = (_binding: Binding): Memory => ({
  searchChats: () => Promise.reject(new Error('Not built')),
});
export const DATA_HANDLERS = {} satisfies Partial<Handlers>;
