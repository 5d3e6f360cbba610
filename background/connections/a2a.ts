import type { Delegate } from '@/agent/tool';
import type { HandlersOf } from '@/background/handler';
import { returningAccess, returningOnFailure } from '@/background/returning-access';
import { findCard, placesOfCard } from '@/platform/connections/a2a/card';
import { a2aClient } from '@/platform/connections/a2a/client';
import { sleep } from '@/platform/lifetime';
import type { A2A_COMMANDS, A2a, RemoteAgent } from '@/schema/connections/a2a';
import type { Permit } from '@/schema/ports';
import { agentToken, knownAgents, removeAgent, saveAgent } from '@/storage/connections/a2a';
import { remoteDelegate } from '@/tools/connections/a2a/remote-delegate';
import { storeResult } from './store-result';

/** From the stored cards, so that an agent that is down or slow holds up no chat. */
export const delegates = async (): Promise<Delegate[]> => (await knownAgents()).map(remoteDelegate);

export const bindA2a = (permit: Permit): A2a => ({
  ...a2aClient(permit, { agents: knownAgents, token: agentToken }),
  pause: (milliseconds) => sleep(milliseconds, permit.signal),
  store: (title, text) => storeResult(permit, title, text),
});

const originOf = (address: string): string => new URL(address).origin;

const tokenOf = async (agent: RemoteAgent | undefined, address: string): Promise<string> =>
  agent ? agentToken(agent.id, address) : '';

export const A2A_HANDLERS: HandlersOf<typeof A2A_COMMANDS> = {
  async 'add-agent'({ address, token: typed, accepted }) {
    const agents = await knownAgents();
    const withCard = (cardUrl?: string): RemoteAgent | undefined => agents.find((each) => each.cardUrl === cardUrl);
    const cardToken = typed ?? (await tokenOf(withCard(placesOfCard(address)[0]), address));
    const card = await returningOnFailure(accepted ? [address, accepted.origin] : [address], () =>
      findCard(address, cardToken),
    );
    const known = withCard(card.cardUrl);
    const token = typed ?? (await tokenOf(known, address));
    const { title } = card;
    const origin = originOf(card.url);

    let tokenForTasks = token;
    if (origin !== originOf(address)) {
      // A new token is not covered by what the user accepted for the old one.
      const isSettled = known && originOf(known.url) === origin && !typed;
      if (accepted?.origin === origin) tokenForTasks = accepted.getsToken ? token : '';
      else if (isSettled) tokenForTasks = await tokenOf(known, origin);
      else return { title, elsewhere: { origin, hasToken: Boolean(token) } };
    }
    await returningAccess(() =>
      saveAgent(card, [
        [address, token],
        [origin, tokenForTasks],
      ]),
    );
    return { title };
  },
  'remove-agent': ({ id }) => returningAccess(() => removeAgent(id)),
};
