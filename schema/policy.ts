import { z } from 'zod';
import { Held, Step } from './acting/acting';
import { JobPlan } from './jobs/plan';
import { LEVELS } from './levels';
import { SchedulePlan } from './schedules/schedule';
import { PlacedRow } from './tables/tables';

export const Level = z.enum(LEVELS);
export type Level = z.infer<typeof Level>;

/** Where outside content came from. `id` is a site's origin, one of `OWN_PLACES`, a table or an attachment. */
export const Source = z.object({ id: z.string(), label: z.string(), private: z.boolean() });
export type Source = z.infer<typeof Source>;

export const Tab = z.object({ id: z.number(), url: z.string(), title: z.string() });
export type Tab = z.infer<typeof Tab>;

const Detail = z.object({
  /** It reads a tab's controls instead of its text, or only lists the tables. */
  view: z.enum(['controls', 'picture', 'tables']).optional(),
  steps: z.array(Step).optional(),
  /** It takes a tab on after a hop was held. This is the address that the call was given. */
  first: z.string().optional(),
  placed: PlacedRow.optional(),
  /** The id of the table whose rows it replaces. */
  replaces: z.string().optional(),
});

/** What one call touches. A tool declares it, the policy judges it, and the tool's clients are bound to it. */
export const Reach = z.object({
  /** Raises the tool's level for this call. It can never lower it. */
  level: Level.optional(),
  /** What needs the user's grant: an origin, or one of `OWN_PLACES`. Built-in services need none. */
  site: z.string().optional(),
  /** The tab that is used, and the document in it at the time. */
  tab: Tab.extend({ documentId: z.string().optional() }).optional(),
  /** The exact address that is fetched or opened. */
  address: z.string().optional(),
  /** A document that this chat already holds, so that nothing outside is touched. */
  storedId: z.string().optional(),
  sends: z
    .object({
      /** Every origin that the call may contact. */
      to: z.array(z.string()),
      /** Exactly what is sent, as the card shows it. */
      text: z.string(),
      /** Where the files that it sends came from, whether or not the chat has seen them. */
      from: z.array(Source).optional(),
      /** Harmless when the user typed these words. One that is `always` plain is so short that a few others are too. */
      plain: z.enum(['always', 'if_typed']).optional(),
    })
    .optional(),
  /** What the chat will have seen afterwards. */
  source: Source.optional(),
  /** What the card lists: a field with its old and new value, a row's cells. The approval is bound to it. */
  shows: z
    .array(
      z.object({
        name: z.string(),
        value: z.string().optional(),
        was: z.string().optional(),
        /** `was` and `value` are one passage of a longer text. */
        passage: z.boolean().optional(),
      }),
    )
    .optional(),
  /** What the tool saw when it declared this, for its client to hold it to. The approval is bound to it too. */
  detail: Detail.optional(),
  /** The id of the MCP server or remote agent that is called. The user added it, so it may be on a private network. */
  connection: z.string().optional(),
  /** A digest of a connected tool's definition. Grants and the approval are bound to it. */
  definition: z.string().optional(),
  /** The call is answered by a sub-agent, which has the tools of the `specialist` if one is named. */
  delegates: z.object({ task: z.string(), specialist: z.string().optional() }).optional(),
  /** The call runs steps for each of these rows, and its approval covers them all. */
  job: JobPlan.optional(),
  /** The call makes this schedule. */
  schedule: SchedulePlan.optional(),
  /** The names of the controls of unknown effect that it uses. One that has no name is "", and cannot be granted. */
  buttons: z.array(z.string()).optional(),
  /** What the form or dialog that it may send holds, beyond what the call itself enters. */
  holds: z.array(Held).optional(),
  /** Another tool whose grant for the site covers this call too. */
  like: z.string().optional(),
  /** It uses the pager of a list in its tab, and so is that tab's one writer. */
  turnsPages: z.boolean().optional(),
  secretField: z.boolean().optional(),
  savesMemory: z.boolean().optional(),
});
export type Reach = z.infer<typeof Reach>;

export const Access = z.enum(['allow', 'ask', 'deny']);
export type Access = z.infer<typeof Access>;

/** The user's standing choices for one site. */
export const SiteRule = z.object({
  /** An origin, or one of `OWN_PLACES`. */
  site: z.string(),
  subdomains: z.boolean(),
  blocked: z.boolean(),
  /** What is read there is not private, even from a tab. */
  public: z.boolean(),
  tools: z.record(z.string(), Access),
  /** The names of the buttons of unknown effect that may be used there without asking. */
  buttons: z.array(z.string()).optional(),
});
export type SiteRule = z.infer<typeof SiteRule>;

const chatGrant = { id: z.string(), chatId: z.string(), site: z.string() };

/** What "Allow for this chat" leaves behind: a tool or a button on a site, or a source's way to a site. */
export const ChatGrant = z.discriminatedUnion('kind', [
  z.object({ ...chatGrant, kind: z.literal('tool'), tool: z.string() }),
  z.object({ ...chatGrant, kind: z.literal('button'), name: z.string() }),
  z.object({ ...chatGrant, kind: z.literal('flow'), source: Source }),
]);
export type ChatGrant = z.infer<typeof ChatGrant>;

type Unfiled<Grant> = Grant extends unknown ? Omit<Grant, 'id'> : never;

/** The same grant always gets the same id, so that it is stored once. */
export function filed(grant: Unfiled<ChatGrant>): ChatGrant {
  const what =
    grant.kind === 'tool' ? grant.tool : grant.kind === 'flow' ? grant.source.id : JSON.stringify(grant.name);
  return { ...grant, id: `${grant.chatId} ${what} ${grant.site}` };
}

/** Why the user is asked. */
export const Reason = z.discriminatedUnion('kind', [
  z.object({ kind: z.literal('dangerous') }),
  z.object({ kind: z.literal('unknown'), site: z.string(), button: z.string() }),
  z.object({ kind: z.literal('repeat') }),
  z.object({ kind: z.literal('site'), site: z.string() }),
  z.object({ kind: z.literal('flow'), source: Source, to: z.string() }),
  z.object({ kind: z.literal('made_up') }),
  z.object({ kind: z.literal('memory') }),
  /** The tab has left the page that the user's message meant. */
  z.object({ kind: z.literal('other_page') }),
  /** The policy allows it, but the browser's host permission is missing. */
  z.object({ kind: z.literal('browser') }),
]);
export type Reason = z.infer<typeof Reason>;

/** `public` is `chat`, and lets the chat fetch any public page. `first` is `once`, and pauses a job after one row. */
export const Choice = z.enum(['once', 'first', 'chat', 'public', 'always', 'deny']);
export type Choice = z.infer<typeof Choice>;
