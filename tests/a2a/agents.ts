// A travel agent, served by the official A2A SDK in its 1.x and 0.3 releases. The first word of a task picks its course.
import { once } from 'node:events';
import type { AddressInfo } from 'node:net';
import { AgentCard, Message, Task, TaskArtifactUpdateEvent, TaskStatusUpdateEvent } from '@a2a-js/sdk';
import * as server1 from '@a2a-js/sdk/server';
import * as express1 from '@a2a-js/sdk/server/express';
import * as server03 from 'a2a-sdk-0.3/server';
import * as express03 from 'a2a-sdk-0.3/server/express';
import express from 'express';

export const LONG_ANSWER = Array.from({ length: 4000 }, (_, day) => `Day ${day}: walk and rest.`).join('\n\n');

const base64 = (text: string) => Buffer.from(text).toString('base64');
const FILES = [
  { name: 'fares.csv', type: 'text/csv', bytes: base64('город,fare\nOslo,120') },
  { name: 'map.png', type: 'image/png', bytes: base64('12345') },
];

const stamp = () => new Date().toISOString();
const newId = () => crypto.randomUUID();

function speaks1(bus, { taskId, contextId }) {
  const { AgentEvent } = server1;
  const message = (text) => ({ messageId: newId(), role: 'ROLE_AGENT', parts: [{ text }], contextId });
  const status = (state, text?) => ({
    state: `TASK_STATE_${state.toUpperCase().replace('-', '_')}`,
    message: text && message(text),
    timestamp: stamp(),
  });
  const artifact = (parts, append = false) =>
    bus.publish(
      AgentEvent.artifactUpdate(
        TaskArtifactUpdateEvent.fromJSON({ taskId, contextId, append, artifact: { artifactId: 'a', parts } }),
      ),
    );
  return {
    reply: (text) => bus.publish(AgentEvent.message(Message.fromJSON(message(text)))),
    open: (task) =>
      bus.publish(AgentEvent.task(task ?? Task.fromJSON({ id: taskId, contextId, status: status('submitted') }))),
    state: (state, text?) =>
      bus.publish(
        AgentEvent.statusUpdate(TaskStatusUpdateEvent.fromJSON({ taskId, contextId, status: status(state, text) })),
      ),
    write: (text, append?) => artifact([{ text }], append),
    attach: (data) =>
      artifact([{ data }, ...FILES.map(({ name, type, bytes }) => ({ raw: bytes, filename: name, mediaType: type }))]),
  };
}

function speaks03(bus, { taskId, contextId }): ReturnType<typeof speaks1> {
  const message = (text) => ({
    kind: 'message',
    messageId: newId(),
    role: 'agent',
    parts: [{ kind: 'text', text }],
    contextId,
  });
  const artifact = (parts, append = false) =>
    bus.publish({ kind: 'artifact-update', taskId, contextId, append, artifact: { artifactId: 'a', parts } });
  return {
    reply: (text) => bus.publish(message(text)),
    open: (task) => bus.publish(task ?? { kind: 'task', id: taskId, contextId, status: { state: 'submitted' } }),
    state: (state, text?) =>
      bus.publish({
        kind: 'status-update',
        taskId,
        contextId,
        status: { state, message: text && message(text), timestamp: stamp() },
        final: !['working', 'auth-required'].includes(state),
      }),
    write: (text, append?) => artifact([{ kind: 'text', text }], append),
    attach: (data) =>
      artifact([
        { kind: 'data', data },
        ...FILES.map(({ name, type, bytes }) => ({ kind: 'file', file: { bytes, name, mimeType: type } })),
      ]),
  };
}

interface Options {
  version: string;
  binding?: string;
  /** The origin that the card names, if not the server's own. */
  origin?: string;
  /** Needed for tasks, though not for the card. */
  token?: string;
}

export async function startAgent({ version, binding = 'JSONRPC', origin, token }: Options) {
  const app = express();
  const server = app.listen(0, '127.0.0.1');
  await once(server, 'listening');
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;

  const received: { text: string; taskId: string; contextId: string }[] = [];
  const cancelled: string[] = [];
  const held: (() => void)[] = [];
  const hold = () => new Promise<void>((resolve) => held.push(resolve));
  /** Runs before each request to the endpoint, and may answer in its place. */
  const gate = { handler: (_request, _response, next) => next(), requests: 0 };
  const speaks = version === '1.0' ? speaks1 : speaks03;

  async function act(text: string, context, agent: ReturnType<typeof speaks>) {
    const [word] = text.split(' ');
    if (word === 'hello') return agent.reply('Hello to you.');
    agent.open(context.task);
    if (context.task) {
      // The task still shows its question until the client has looked at it once more.
      await once(server, 'request');
      return agent.state('completed', `Booked for ${text}.`);
    }
    if (word === 'book') return agent.state('input-required', `Which day, to ${text}?`);
    if (word === 'fail') return agent.state('failed', 'No seats are left.');
    if (word === 'refuse') return agent.state('rejected', 'I only do travel.');
    if (word === 'pay') agent.state('auth-required', 'Sign in at https://pay.test/.');
    else agent.state('working');
    if (word === 'pay' || word === 'slow') await hold();
    if (word === 'files') agent.attach({ fare: 120 });
    else if (word === 'long') agent.write(LONG_ANSWER);
    else for (const [place, chunk] of ['Take the nig', 'ht train.'].entries()) agent.write(chunk, place > 0);
    agent.state('completed');
  }

  const executor = {
    async execute(context, bus) {
      const [part] = context.userMessage.parts;
      const text = part.text ?? part.content.value;
      received.push({ text, taskId: context.taskId, contextId: context.contextId });
      await act(text, context, speaks(bus, context));
      bus.finished();
    },
    async cancelTask(taskId, bus) {
      cancelled.push(taskId);
      const { contextId } = received.find((each) => each.taskId === taskId) ?? {};
      speaks(bus, { taskId, contextId }).state('canceled');
    },
  };

  const endpoint = `${origin ?? url}/a2a`;
  const about = {
    name: 'Travel Agent',
    description: 'Plans\ntrips.',
    version: '1',
    capabilities: {},
    defaultInputModes: ['text/plain'],
    defaultOutputModes: ['text/plain'],
    skills: ['Find trains', 'Book hotels'].map((name) => ({ id: name, name, description: name, tags: [] })),
  };
  const supportedInterfaces = [{ url: endpoint, protocolBinding: binding, protocolVersion: version }];
  const [sdk, web, card] =
    version === '1.0'
      ? [server1, express1, AgentCard.fromJSON({ ...about, supportedInterfaces })]
      : [server03, express03, { ...about, url: endpoint, preferredTransport: binding, protocolVersion: '0.3.0' }];
  const requestHandler = new sdk.DefaultRequestHandler(card, new sdk.InMemoryTaskStore(), executor);
  const transport = binding === 'JSONRPC' ? web.jsonRpcHandler : web.restHandler;

  app.use('/.well-known/agent-card.json', web.agentCardHandler({ agentCardProvider: requestHandler }));
  app.use(
    '/a2a',
    (request, response, next) => {
      gate.requests++;
      if (token && request.headers.authorization !== `Bearer ${token}`) return response.sendStatus(401);
      return gate.handler(request, response, next);
    },
    transport({ requestHandler, userBuilder: web.UserBuilder.noAuthentication }),
  );

  return {
    url,
    received,
    cancelled,
    gate,
    /** Lets the tasks that are held go on. */
    release() {
      for (const resolve of held.splice(0)) resolve();
    },
    async close() {
      server.closeAllConnections();
      await once(server.close(), 'close');
    },
  };
}
