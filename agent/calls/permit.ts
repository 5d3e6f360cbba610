import { standingAccess } from '@/permissions/rules';
import type { Binding, Store } from '@/schema/ports';

type Needed = Pick<Binding, 'chatId' | 'callId' | 'reach' | 'signal'>;

/** A licence for one call's reach and nothing beyond it. */
export const bindingFor = (store: Store, tool: string, binding: Needed & Partial<Binding>): Binding => ({
  isDenied: async (site) => standingAccess(await store.rules(), site, tool) === 'deny',
  mayAlsoRead: async () => false,
  onSource() {},
  onExchange() {},
  waitForUser: (_why, work) => work,
  ...binding,
});
