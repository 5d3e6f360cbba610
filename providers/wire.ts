// A request's body, and the record from which the very same body can be built again.
import { z } from 'zod';
import { sha256 } from '@/lib/digest';
import { Effort, type ModelRequest, type Sent } from '@/schema/model';
import { chat } from './formats/chat';
import type { Format } from './formats/format';
import { messages } from './formats/messages';
import { ollama } from './formats/ollama';
import { responses } from './formats/responses';
import { prepare } from './history';
import type { FormatName, Quirk } from './quirks';
import type { Target } from './target';

export const FORMATS: Record<FormatName, Format> = { chat, responses, messages, ollama };

const DIGEST_BYTES = 9;

const StoredTarget = z.object({
  model: z.string(),
  format: z.enum(Object.keys(FORMATS) as FormatName[]),
  quirks: z.array(z.string()).transform((quirks) => new Set(quirks as Quirk[])),
  strictTools: z.boolean(),
  answerBesideTools: z.boolean(),
  contextTokens: z.number().optional(),
  outputTokens: z.number().optional(),
  effort: Effort.optional(),
  from: z.string(),
});

export const bodyOf = (request: ModelRequest, target: Target): object =>
  FORMATS[target.format].body(prepare(request, target), target);

const digestOf = async (json: string): Promise<string> => (await sha256(json)).toString('base64', 0, DIGEST_BYTES);

export const recordOf = async (url: string, target: Target, json: string): Promise<Sent> => ({
  url,
  target: { ...target, quirks: [...target.quirks] },
  digest: await digestOf(json),
});

/** Nothing if it would not be the same to the byte: after an update of Sidehand, or once a key in it has been masked. */
export async function bodySent(request: ModelRequest, sent: Sent): Promise<string | undefined> {
  const target = StoredTarget.safeParse(sent.target).data;
  const json = target && JSON.stringify(bodyOf(request, target));
  return json && (await digestOf(json)) === sent.digest ? json : undefined;
}
