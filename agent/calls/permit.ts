import { standingAccess } from '@/permissions/rules';
import type { Permit, StorePort } from '@/schema/ports';

type Needed = Pick<Permit, 'chatId' | 'callId' | 'reach' | 'signal'>;

/** A permit for one call's reach and nothing beyond it. */
export const permitFor = (store: StorePort, tool: string, permit: Needed & Partial<Permit>): Permit => ({
  isDenied: async (site) => standingAccess(await store.rules(), site, tool) === 'deny',
  mayAlsoRead: async () => false,
  onSource() {},
  onDownload() {},
  onExchange() {},
  waitForUser: (_why, work) => work,
  ...permit,
});
