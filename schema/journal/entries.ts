import { z } from 'zod';
import { Leg } from '@/schema/acting/acting';
import { Download } from '@/schema/files/files';
import { Call, Fault, Replay, SavedModel, Sent, ToolSpec, Usage } from '@/schema/model';
import { Choice, Reach, Reason, Source, Tab } from '@/schema/policy';
import { RecipeRun } from '@/schema/recipes/recipes';
import { Spending } from '@/schema/schedules/schedule';
import { Limits } from '@/schema/settings';
import { AnswerFormat } from '@/schema/structured/answer-format';
import { Envelope, Exchange, Line, Look } from './envelope';

/** The stored file that an attachment was made from, which is what a page is given. */
const original = z.object({ id: z.string(), name: z.string() }).optional();

export const Attachment = z.discriminatedUnion('kind', [
  z.object({ kind: z.literal('tab'), tab: Tab }),
  z.object({ kind: z.literal('file'), id: z.string(), name: z.string() }),
  /** A file that became this table when it was attached. `outline` is its name and columns, as the model is told them. */
  z.object({ kind: z.literal('table'), name: z.string(), outline: z.string().optional(), original }),
  z.object({ kind: z.literal('selection'), text: z.string(), url: z.string(), title: z.string() }),
  /** `site` is set for a screenshot of a tab. */
  z.object({
    kind: z.literal('image'),
    name: z.string(),
    dataUrl: z.string().startsWith('data:image/'),
    site: z.string().optional(),
    original,
  }),
]);
export type Attachment = z.infer<typeof Attachment>;

/** What a message can ask for beyond its text. */
export const Wishes = z.object({
  format: AnswerFormat.optional(),
  /** The tool that the model must call first. */
  forceTool: z.string().optional(),
  /** One call that the user wrote by hand. No model is asked. */
  call: Call.pick({ name: true, arguments: true }).optional(),
  /** What a saved command stands for. The model is sent this in place of the text, and it counts as typed. */
  prompt: z.string().optional(),
  recipe: RecipeRun.optional(),
  /** The answer takes the place of the attached selection, in the field that the user right-clicked. */
  rewrite: z.boolean().optional(),
  /** A schedule has sent the message, and this is what is left of its budget for the day. */
  scheduled: Spending.optional(),
});
export type Wishes = z.infer<typeof Wishes>;

/** One call on an approval card. */
export const Asked = z.object({
  callId: z.string(),
  tool: z.string(),
  line: Line,
  reach: Reach,
  reasons: z.array(Reason),
});
export type Asked = z.infer<typeof Asked>;

export const Ending = z.object({
  outcome: z.enum(['done', 'stopped', 'failed', 'paused']),
  cause: z
    .enum([
      'steps',
      'tokens',
      'dollars',
      'dead_loop',
      'restart',
      'bad_calls',
      'model',
      'storage',
      'bug',
      'recipe',
      'job',
      'format',
    ])
    .optional(),
  /** For the user: the cause and the next step. */
  message: z.string().optional(),
  fault: Fault.shape.kind.optional(),
  /** The remote agents whose tasks Stop could not cancel. */
  leftRunning: z.array(z.string()).optional(),
});
export type Ending = z.infer<typeof Ending>;

/** What a call leaves behind, whether it has ended or only come to the end of a leg. */
const Traces = z.object({
  /** Where the content came from. */
  sources: z.array(Source),
  downloads: z.array(Download).optional(),
  /** The mark of the page on which an action left its tab. */
  left: z.object({ tabId: z.number(), page: z.string() }).optional(),
  /** What the call left in the table `kept`. */
  kept: z.object({ view: z.boolean(), undo: z.boolean() }).optional(),
});

/** Marks a result that lists a tab's controls, and so is of use only until a later one replaces it. */
export const Listing = z.object({
  tabId: z.number(),
  /** Which earlier ones it replaces. A new page's listing leans on the last whole reading, and so leaves that. */
  replaces: z.enum(['all', 'pages', 'none']),
  /** What the model is shown in the result's place from then on. */
  brief: z.unknown(),
});
export type Listing = z.infer<typeof Listing>;

/** What an entry says, before the journal gives it a place. */
export const Fact = z.discriminatedUnion('type', [
  z.object({
    type: z.literal('setup'),
    model: SavedModel.pick({ id: true, provider: true, baseUrl: true, model: true }),
    system: z.string(),
    tools: z.array(ToolSpec),
    /** Set for a small model. The steps up to the entry numbered `from` are only findings to it, put before the question. */
    lean: z.object({ from: z.number() }).optional(),
    limits: Limits,
    /** The outside content that the system prompt quotes. */
    sources: z.array(Source).optional(),
  }),
  /** In a sub-agent's thread this is its task, which the model wrote and the user did not. */
  Wishes.extend({
    type: z.literal('user'),
    text: z.string(),
    attachments: z.array(Attachment),
    /** The user's date, time and zone, as the model is told them. */
    localTime: z.string(),
    language: z.string(),
    /** The tab that was current. A blocked site, or a page of the browser's own, has no `site` and no `page` (its mark). */
    tab: z.object({ id: z.number(), site: z.string().optional(), page: z.string().optional() }).optional(),
    /** The remote agents whose tasks this message gave up, but could not cancel. */
    leftRunning: z.array(z.string()).optional(),
  }),
  /** "Continue" or "Retry": budgets and attempts count from here. */
  z.object({ type: z.literal('continue') }),
  /** Our own words to the model: why its answer misses the format, or where a recipe has left off. */
  z.object({ type: z.literal('note'), about: z.enum(['format', 'recipe']), text: z.string() }),
  z.object({
    type: z.literal('request'),
    purpose: z.enum(['answer', 'summary']),
    attempt: z.number(),
    estimatedTokens: z.number(),
    /** Set when it goes to the model for summaries, not the chat's own. */
    model: SavedModel.pick({ baseUrl: true, model: true }).optional(),
    /** With these the request can be built again: the tokens that it had to fit, and the blocks to summarise. */
    budget: z.number().optional(),
    blocks: z.number().optional(),
  }),
  z.object({
    type: z.literal('assistant'),
    text: z.string(),
    reasoning: z.string().optional(),
    calls: z.array(Call),
    /** The user made these calls, by a slash command, an attachment or a recipe. No model was asked. */
    byUser: z.boolean().optional(),
    /** Beside `byUser`: code made them for a small model, so they are judged like the model's. */
    lookUp: z.literal(true).optional(),
    replay: Replay.optional(),
    usage: Usage.optional(),
    sent: Sent.optional(),
    /** Why the text is not whole. */
    incomplete: z.string().optional(),
    /** The model takes no images, so it answered without those that came just before. */
    blind: z.boolean().optional(),
  }),
  z.object({
    type: z.literal('failure'),
    fault: Fault,
    retryAt: z.number().optional(),
    usage: Usage.optional(),
    sent: Sent.optional(),
  }),
  z.object({
    type: z.literal('question'),
    asked: z.array(Asked),
    /** The host permissions that the card's click must request. */
    patterns: z.array(z.string()),
    choices: z.array(Choice),
  }),
  z.object({
    type: z.literal('answer'),
    questionId: z.string(),
    choice: Choice,
    except: z.array(z.string()).optional(),
  }),
  z.object({
    type: z.literal('started'),
    callId: z.string(),
    line: Line,
    level: Reach.shape.level.unwrap(),
    reach: Reach,
    /** The arguments after validation, if they differ from those that were written. */
    input: z.unknown().optional(),
    /** The size of a part, which the later parts of the same document must keep. */
    resultTokens: z.number(),
  }),
  /** How far a long call has come, so that it can go on from there after the worker's death. `usage` is a job's since its last. */
  z.object({ type: z.literal('progress'), callId: z.string(), data: z.unknown(), usage: Usage.optional() }),
  /** A fetch or a tab was sent elsewhere. The call goes through the policy again for the new address. */
  z.object({
    type: z.literal('redirect'),
    callId: z.string(),
    address: z.string(),
    /** The tab that waits to make the hop. */
    tabId: z.number().optional(),
    exchanges: z.array(Exchange).optional(),
  }),
  /** The call has taken the actions that could be judged. It goes through the policy again for the rest. */
  Leg.extend({ type: z.literal('leg'), callId: z.string(), ...Traces.shape }),
  z.object({
    ...Traces.shape,
    type: z.literal('result'),
    envelope: Envelope,
    line: Line,
    look: Look.optional(),
    /** In the user's language: the failure's cause or the result's note. For an action, what the page then said. */
    forUser: z.string().optional(),
    /** What took effect before the call failed. */
    done: z.array(z.string()).optional(),
    /** The addresses that it showed the model, which therefore are not made up. */
    links: z.array(z.string()),
    exchanges: z.array(Exchange),
    /** The tab that the run works in from here on. */
    tabId: z.number().optional(),
    listing: Listing.optional(),
    /** Follows the result as an image. */
    picture: z.string().startsWith('data:image/').optional(),
    /** Tells the model that it is in a dead loop. */
    warning: z.string().optional(),
  }),
  z.object({
    type: z.literal('summary'),
    text: z.string(),
    keepFrom: z.string(),
    usage: Usage.optional(),
    sent: Sent.optional(),
  }),
  Ending.extend({ type: z.literal('end') }),
]);
export type Fact = z.infer<typeof Fact>;

export interface Place {
  id: string;
  chatId: string;
  parentId: string | null;
  /** Set on a sub-agent's entries: the id of the call that started it. They are not on the chat's own path. */
  thread?: string;
  seq: number;
  time: number;
}

export type Entry = Fact & Place;
export type EntryOf<Type extends Entry['type']> = Extract<Entry, { type: Type }>;
export type FactOf<Type extends Fact['type']> = Extract<Fact, { type: Type }>;
