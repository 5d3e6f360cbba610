import type { Acting, ActingLookup } from '@/schema/acting';
import type { Binding } from '@/schema/world';

export const actingLookup: ActingLookup = {};
export const bindActing = (_binding: Binding): Acting => ({});
