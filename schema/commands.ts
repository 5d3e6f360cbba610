import { z } from 'zod';
import { A2A_COMMANDS, type A2aAnswers } from './connections/a2a';
import { MCP_COMMANDS, type McpAnswers } from './connections/mcp';
import { DATA_COMMANDS, type DataAnswers } from './data/commands';
import { GRANT_COMMANDS } from './data/grant-commands';
import { INSPECTOR_COMMANDS, type InspectorAnswers } from './inspector';
import { JOB_COMMANDS } from './jobs/plan';
import { Attachment, Wishes } from './journal/entries';
import { type LocalServer, type ModelTest, SavedModel } from './model';
import { Choice, type Level, Tab } from './policy';
import { RECIPE_COMMANDS, type RecipeAnswers } from './recipes/recipes';
import { SCHEDULE_COMMANDS } from './schedules/schedule';
import { Settings } from './settings';
import { MAX_MESSAGE_CHARACTERS } from './sizes';
import type { ImportOutcome } from './tables/jobs';
import { TABLE_COMMANDS } from './tables/tables';

const chatId = z.string().min(1);
const server = SavedModel.pick({ provider: true, baseUrl: true });
const typedModel = SavedModel.omit({ learned: true, number: true });
/** The key and the extra headers that were typed, or else the id of the set-up whose stored ones the user has chosen. */
const secrets = {
  key: z.string().optional(),
  keyOf: z.string().optional(),
  headers: z.record(z.string(), z.string()).optional(),
  headersOf: z.string().optional(),
};

/** From our own pages to the background, which is the only writer. */
export const Command = z.discriminatedUnion('type', [
  /** Creates the chat if it is new. `modelId` is the panel's choice for a new chat. */
  Wishes.pick({ format: true, forceTool: true, call: true }).extend({
    type: z.literal('send'),
    chatId,
    /** Made by the sender. A chat takes a message once, however often it is sent under the same id. */
    messageId: z.string().optional(),
    text: z.string().max(MAX_MESSAGE_CHARACTERS),
    attachments: z.array(Attachment),
    tab: Tab.optional(),
    modelId: z.string().optional(),
    /** The user's entry that is edited or regenerated. */
    replaces: z.string().optional(),
  }),
  /** Shows the branch that holds this entry. Refused during a run. */
  z.object({ type: z.literal('show-branch'), chatId, entryId: z.string() }),
  z.object({ type: z.literal('unqueue'), id: z.number() }),
  z.object({ type: z.literal('stop'), chatId }),
  z.object({ type: z.literal('continue'), chatId }),
  z.object({
    type: z.literal('answer'),
    chatId,
    questionId: z.string(),
    choice: Choice,
    /** Sources on the card that the user marked as public for good. */
    publicSites: z.array(z.string()).optional(),
    /** The calls on the card that the user has unticked, which are denied. */
    except: z.array(z.string()).optional(),
  }),
  z.object({ type: z.literal('pick-model'), chatId, modelId: z.string() }),
  z.object({ type: z.literal('delete-chat'), chatId }),
  z.object({ type: z.literal('undo'), chatId, callId: z.string() }),
  /** The user has seen this chat's finished run. */
  z.object({ type: z.literal('seen'), chatId }),
  z.object({ type: z.literal('show-quote'), url: z.string(), quote: z.string() }),

  /** Adds or changes the set-up with this id. `move`: the user has asked for it to go to another address, chats and all. */
  z.object({ type: z.literal('save-model'), model: typedModel, ...secrets, move: z.boolean().optional() }),
  z.object({ type: z.literal('forget-key'), id: z.string() }),
  z.object({ type: z.literal('forget-headers'), id: z.string() }),
  z.object({ type: z.literal('remove-model'), id: z.string() }),
  z.object({ type: z.literal('list-models'), server, ...secrets }),
  z.object({ type: z.literal('test-model'), model: typedModel, ...secrets }),
  z.object({ type: z.literal('find-local') }),
  z.object({ type: z.literal('sign-in-openrouter') }),

  z.object({ type: z.literal('update-settings'), changes: Settings.partial() }),
  z.object({ type: z.literal('save-search-key'), engine: z.enum(['brave', 'tavily']), key: z.string() }),
  z.object({ type: z.literal('list-tools') }),
  ...GRANT_COMMANDS,
  ...TABLE_COMMANDS,
  ...DATA_COMMANDS,
  ...MCP_COMMANDS,
  ...A2A_COMMANDS,
  ...RECIPE_COMMANDS,
  ...JOB_COMMANDS,
  ...SCHEDULE_COMMANDS,
  ...INSPECTOR_COMMANDS,
]);
export type Command = z.infer<typeof Command>;
export type CommandOf<Type extends Command['type']> = Extract<Command, { type: Type }>;

export interface ToolInfo {
  name: string;
  /** For people: "Read pages". */
  title: string;
  level: Exclude<Level, 'unknown'>;
  perMinute: number;
  /** Whether the user can allow or deny it for each site. */
  touchesSites: boolean;
  /** It belongs to an MCP server. */
  connected: boolean;
}

interface Answers extends DataAnswers, McpAnswers, A2aAnswers, RecipeAnswers, InspectorAnswers {
  'list-models': string[];
  'test-model': ModelTest;
  'find-local': LocalServer[];
  'sign-in-openrouter': SavedModel;
  'list-tools': ToolInfo[];
  'import-table': ImportOutcome;
}
export type ReplyTo<Type extends Command['type']> = Type extends keyof Answers ? Answers[Type] : undefined;
