import type { Handler } from './serve';

export const MODEL_NAME = 'scripted';

interface Message {
  role: string;
  content?: unknown;
  tool_call_id?: string;
  tool_calls?: { id: string; function: { name: string; arguments: string } }[];
}

export interface ModelRequest {
  /** The body, byte for byte. */
  raw: string;
  headers: Record<string, string>;
  model: string;
  messages: Message[];
  tools?: { function: { name: string } }[];
  /** The envelopes that answer the latest step's calls, in call order. */
  // biome-ignore lint/suspicious/noExplicitAny: each tool has a result of its own shape
  results: any[];
  signal: AbortSignal;
}

interface Reply {
  text?: string;
  /** Arguments given as a string are sent as they are, so that they can be malformed. */
  calls?: { name: string; args: unknown }[];
}

export type Step = Reply | Response | ((request: ModelRequest) => Step | Promise<Step>);

export const says = (text: string): Reply => ({ text });

export const calls = (name: string, args: unknown = {}): Reply => ({ calls: [{ name, args }] });

/** Several calls, and any text, in one step. */
export const together = (...replies: Reply[]): Reply => ({
  text: replies.map(({ text }) => text ?? '').join(''),
  calls: replies.flatMap((reply) => reply.calls ?? []),
});

export function fails(status: number, message = 'Scripted failure', headers: Record<string, string> = {}): Step {
  return () => Response.json({ error: { message } }, { status, headers });
}

/** Streams the reply, then ends the stream with no finish reason. */
export function cut(reply: Reply): Step {
  return (request) => eventStream(deltas(reply, request));
}

/** Streams `first` (with none, not even headers) and stays open until `release`. */
export function held(first?: Reply) {
  const arrived = deferred<ModelRequest>();
  const aborted = deferred<void>();
  const released = deferred<Reply>();
  const step: Step = (request) => {
    request.signal.addEventListener('abort', () => aborted.resolve());
    arrived.resolve(request);
    if (!first) return released.promise;
    const rest = released.promise.then((reply) => [
      ...deltas(reply, request, first.calls?.length),
      ...ending(together(first, reply), request),
    ]);
    return eventStream(deltas(first, request), rest);
  };
  return Object.assign(step, {
    arrived: arrived.promise,
    aborted: aborted.promise,
    release: (rest: Reply = {}) => released.resolve(rest),
  });
}

function deferred<T>() {
  let resolve!: (value: T) => void;
  const promise = new Promise<T>((settle) => {
    resolve = settle;
  });
  return { promise, resolve };
}

function chunk(fields: object) {
  return JSON.stringify({ id: 'chatcmpl-1', object: 'chat.completion.chunk', model: MODEL_NAME, ...fields });
}

function deltas({ text = '', calls = [] }: Reply, { messages }: ModelRequest, firstIndex = 0) {
  const words = (text.match(/\s*\S+|\s+/g) ?? []).map((content) => ({ content }));
  const pieces = calls.flatMap(({ name, args }, position) => {
    const index = firstIndex + position;
    const json = typeof args === 'string' ? args : JSON.stringify(args);
    const half = Math.floor(json.length / 2);
    return [
      { index, id: `call_${messages.length}_${index}`, type: 'function', function: { name, arguments: '' } },
      { index, function: { arguments: json.slice(0, half) } },
      { index, function: { arguments: json.slice(half) } },
    ].map((call) => ({ tool_calls: [call] }));
  });
  return [{ role: 'assistant' }, ...words, ...pieces].map((delta) =>
    chunk({ choices: [{ index: 0, delta, finish_reason: null }] }),
  );
}

function ending(reply: Reply, { raw }: ModelRequest) {
  const input = Math.ceil(raw.length / 4);
  const output = Math.ceil(JSON.stringify(reply).length / 4);
  return [
    chunk({ choices: [{ index: 0, delta: {}, finish_reason: reply.calls?.length ? 'tool_calls' : 'stop' }] }),
    chunk({ choices: [], usage: { prompt_tokens: input, completion_tokens: output, total_tokens: input + output } }),
    '[DONE]',
  ];
}

function eventStream(...batches: (string[] | Promise<string[]>)[]) {
  const body = new ReadableStream({
    async pull(controller) {
      const batch = await batches.shift();
      if (!batch) return controller.close();
      controller.enqueue(Buffer.from(batch.map((data) => `data: ${data}\n\n`).join('')));
    },
  });
  return new Response(body, { headers: { 'content-type': 'text/event-stream' } });
}

function parseOrKeep(text: unknown) {
  try {
    return JSON.parse(String(text));
  } catch {
    return text;
  }
}

/** Why a strict provider would refuse this history, if it would. */
function flawIn(messages: Message[]) {
  const open = new Set<string | undefined>();
  for (const { role, tool_call_id, tool_calls = [] } of messages) {
    if (role === 'tool') {
      if (!open.delete(tool_call_id)) return `result ${tool_call_id} answers no open call`;
      continue;
    }
    if (open.size) break;
    for (const { id, function: call } of tool_calls) {
      if (open.has(id)) return `two calls share the id ${id}`;
      if (typeof parseOrKeep(call.arguments) !== 'object') return `the arguments of ${id} are not a JSON object`;
      open.add(id);
    }
  }
  return open.size ? `no result for ${[...open].join(', ')}` : undefined;
}

/** A Chat Completions server that answers each request with the next step. Pass `handler` to `serve` or `mount`. */
export function scriptedModel(...steps: Step[]) {
  const requests: ModelRequest[] = [];
  const problems: string[] = [];

  function refuse(problem: string) {
    problems.push(problem);
    return Response.json({ error: { message: problem, type: 'invalid_request_error' } }, { status: 400 });
  }

  const handler: Handler = async (incoming) => {
    const route = `${incoming.method} ${new URL(incoming.url).pathname}`;
    if (route === 'GET /v1/models') return Response.json({ object: 'list', data: [{ id: MODEL_NAME }] });
    if (route !== 'POST /v1/chat/completions') return new Response('Not found', { status: 404 });

    const raw = await incoming.text();
    const body = JSON.parse(raw);
    const messages: Message[] = body.messages;
    const results = messages
      .slice(messages.findLastIndex(({ role }) => role === 'assistant') + 1)
      .flatMap(({ role, content }) => (role === 'tool' ? [parseOrKeep(content)] : []));
    const request = { ...body, raw, results, headers: Object.fromEntries(incoming.headers), signal: incoming.signal };
    requests.push(request);

    const flaw = flawIn(messages);
    if (flaw) return refuse(`Ill-formed history: ${flaw}`);
    let step = steps.shift();
    if (!step) return refuse(`Unexpected request, ending in ${JSON.stringify(messages.at(-1)).slice(0, 300)}`);
    try {
      while (typeof step === 'function') step = await step(request);
    } catch (error) {
      return refuse(`A step threw: ${error}`);
    }
    return step instanceof Response ? step : eventStream([...deltas(step, request), ...ending(step, request)]);
  };

  return {
    handler,
    requests,
    script: (...more: Step[]) => void steps.push(...more),
    /** Throws if a request was unexpected or ill-formed, or a step is unused. */
    expectFinished() {
      const all = [...problems, ...(steps.length ? [`${steps.length} step(s) never asked for`] : [])];
      if (all.length) throw new Error(`The scripted model did not run as written:\n${all.join('\n')}`);
    },
  };
}
