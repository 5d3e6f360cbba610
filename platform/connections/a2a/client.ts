import { AgentCard, CancelTaskRequest, GetTaskRequest, SendMessageRequest } from '@a2a-js/sdk';
import { type Client, ClientFactory, JsonRpcTransportFactory, RestTransportFactory } from '@a2a-js/sdk/client';
import { Buffer } from 'buffer';
import { errorText } from '@/lib/error-text';
import type { A2a, RemoteAgent } from '@/schema/connections/a2a';
import { connectionSite } from '@/schema/connections/connection';
import type { Exchange } from '@/schema/journal/envelope';
import type { Permit } from '@/schema/ports';
import { OUT_OF_REACH, ToolError } from '@/schema/tool-error';
import { agentFetch } from './agent-fetch';
import { reportOf } from './report';

/** Some agents leave their answer only as the last message of the history. */
const historyLength = 1;

export interface AgentStore {
  agents(): Promise<RemoteAgent[]>;
  token(id: string, address: string): Promise<string>;
}

function sdkClient({ url, binding, version, tenant }: RemoteAgent, fetchImpl: typeof fetch): Promise<Client> {
  // The SDK decodes a file in a reply with Node's Buffer.
  Object.assign(globalThis, { Buffer });
  const options = { fetchImpl, legacyCompat: { enabled: true } };
  const transports = [new JsonRpcTransportFactory(options), new RestTransportFactory(options)];
  return new ClientFactory({ transports, clientConfig: { polling: true } }).createFromAgentCard(
    AgentCard.fromJSON({ supportedInterfaces: [{ url, protocolBinding: binding, protocolVersion: version, tenant }] }),
  );
}

function explained(error: unknown, { status = 0 }: Partial<Exchange> = {}): ToolError {
  if (error instanceof ToolError) return error;
  const cause = errorText(error).slice(0, 300);
  // The SDK marks the errors that an agent has put in the protocol's own form.
  const isAnswer = (error instanceof Error && 'envelopeCode' in error) || (status >= 400 && status < 500);
  return isAnswer
    ? new ToolError('agent_error', `The agent answered with an error: ${cause}`)
    : new ToolError('bad_reply', `The agent's reply could not be read: ${cause}`, { retryable: status >= 500 });
}

export function a2aClient(
  { reach, isDenied, onExchange }: Permit,
  store: AgentStore,
): Pick<A2a, 'send' | 'get' | 'cancel'> {
  let lastLook: Exchange | undefined;

  /** A long task is looked at hundreds of times, so each look takes the place of the one before. */
  function recordLook(exchange: Exchange): Exchange {
    if (lastLook) return Object.assign(lastLook, { status: undefined, reply: undefined }, exchange);
    lastLook = record(exchange);
    return lastLook;
  }

  function record(exchange: Exchange): Exchange {
    onExchange(exchange);
    return exchange;
  }

  async function call<Result>(recorder: typeof record, work: (client: Client) => Promise<Result>): Promise<Result> {
    const agent = (await store.agents()).find(({ id }) => id === reach.connection);
    if (!agent) throw new ToolError('unknown_agent', 'The user has removed this agent. Do without it.');
    const { origin } = new URL(agent.url);
    if (!reach.sends?.to.includes(origin)) throw OUT_OF_REACH;
    if ((await isDenied(origin)) || (await isDenied(connectionSite(agent))))
      throw new ToolError('denied', 'The user does not allow this agent.');
    let exchange: Exchange | undefined;
    const request = agentFetch(agent, await store.token(agent.id, agent.url), (made) => {
      exchange = recorder(made);
      return exchange;
    });
    try {
      return await work(await sdkClient(agent, request));
    } catch (error) {
      throw explained(error, exchange);
    }
  }

  return {
    send: (text, { taskId, contextId }, signal) =>
      call(record, async (client) => {
        if (text !== reach.sends?.text) throw OUT_OF_REACH;
        const message = { messageId: crypto.randomUUID(), role: 'ROLE_USER', parts: [{ text }], taskId, contextId };
        const configuration = { returnImmediately: true, historyLength };
        return reportOf(await client.sendMessage(SendMessageRequest.fromJSON({ message, configuration }), { signal }));
      }),
    get: (id, signal) =>
      call(recordLook, async (client) =>
        reportOf(await client.getTask(GetTaskRequest.fromJSON({ id, historyLength }), { signal })),
      ),
    cancel: (id, signal) =>
      call(record, async (client) => void (await client.cancelTask(CancelTaskRequest.fromJSON({ id }), { signal }))),
  };
}
