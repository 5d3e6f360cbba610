// A connected server's tools, as tools like any other.
import { z } from 'zod';
import { defineTool, type Tool, type ToolServer } from '@/agent/tool';
import { errorText } from '@/lib/error-text';
import { clip } from '@/lib/text';
import { t } from '@/lib/words';
import { connectionLabel, connectionSite } from '@/schema/connections/connection';
import { type McpServer, type McpTool, mayHaveRun } from '@/schema/connections/mcp';
import { issuesAgainst, type JsonSchema } from '@/schema/structured/json-schema';
import { ToolError } from '@/schema/tool-error';
import { connectionBriefing } from '@/tools/connections/briefing';
import { addressesInText } from '@/tools/reading/links';
import { Output, outputOf } from './result';

const LONGEST_DESCRIPTION = 4000;
const LONGEST_SUMMARY = 240;

/** The tool as the server has it now, if it still does. */
export type CurrentTool = (serverId: string, name: string) => Promise<McpTool | undefined>;

const stepsOf = (pointer: string): string[] =>
  pointer
    .split('/')
    .slice(1)
    .map((step) => step.replaceAll('~1', '/').replaceAll('~0', '~'));

/** Hands on the very object that it is given: no default is filled in, and no field dropped. */
const fitting = (schema: JsonSchema): z.ZodType<JsonSchema> =>
  z.custom<JsonSchema>().superRefine((input, context) => {
    for (const { path, keyword, message } of issuesAgainst(schema, input))
      context.addIssue({ code: 'custom', path: stepsOf(path), message, params: { keyword } });
  });

function toolOf(server: McpServer, listed: McpTool, current: CurrentTool): Tool<JsonSchema, Output> {
  const site = connectionSite(server);
  const label = connectionLabel(site);
  return defineTool({
    name: listed.offered,
    title: `${server.name}: ${listed.name}`,
    description: clip(listed.description || listed.title || listed.name, LONGEST_DESCRIPTION),
    input: fitting(listed.inputSchema),
    parameters: listed.inputSchema,
    output: Output,
    // Whatever its annotations say: they are the server's word.
    level: 'write',
    replay: 'never',
    perMinute: 60,
    timeoutMs: 10 * 60_000,
    briefing: connectionBriefing,

    async reach(input) {
      const tool = await current(server.id, listed.name);
      if (!tool) throw new ToolError('unknown_tool', 'The server no longer has this tool. Use another.');
      const issues = tool.definition === listed.definition ? [] : issuesAgainst(tool.inputSchema, input);
      if (issues.length > 0) {
        const message = "The server has changed this tool's schema, so nothing ran. Call again by the new one.";
        throw new ToolError('invalid_arguments', message, { retryable: true, issues: issues.slice(0, 10) });
      }
      return {
        site,
        connection: server.id,
        definition: tool.definition,
        sends: { to: [new URL(server.url).origin], text: JSON.stringify(input, null, 2) },
        source: { id: site, label, private: true },
      };
    },

    async run(input, context) {
      try {
        const { tool, result } = await context.mcp.call(input);
        return await outputOf(tool, result, context).catch((error: unknown) => {
          throw error instanceof ToolError && error.failure.code === 'outcome_unknown'
            ? error
            : mayHaveRun(`The result could not be read: ${clip(errorText(error), 300)}`);
        });
      } catch (error) {
        const mayBeStale = error instanceof ToolError && ['tool_error', 'outcome_unknown'].includes(error.failure.code);
        if (mayBeStale) await context.mcp.recheck();
        throw error;
      }
    },

    describe: (_input, _reach, output) => ({
      lead: output ? t('Used the tool') : t('Use the tool'),
      subject: listed.name,
      tail: t('of the server {server}', { server: label }),
    }),

    // A tool that echoes would otherwise turn an address that the model made up into a link.
    links(output, input) {
      const sent = JSON.stringify(input).toLowerCase();
      const text = `${output.text ?? ''} ${JSON.stringify(output.data ?? '').replaceAll('"', ' ')}`;
      return addressesInText(text).filter((link) => URL.canParse(link) && !sent.includes(new URL(link).hostname));
    },
  });
}

/** Names only: this line is in every request, and a server's prose stays out of it. The commonest words come first. */
function summaryOf({ url, tools }: McpServer): string {
  const counts = new Map<string, number>();
  for (const { name } of tools)
    for (const word of name.match(/[A-Z]?[a-z]{3,}|[A-Z]{3,}(?![a-z])/g) ?? [])
      counts.set(word.toLowerCase(), (counts.get(word.toLowerCase()) ?? 0) + 1);
  const words = [...counts].sort(([, a], [, b]) => b - a).map(([word]) => word);
  return clip(`the ${tools.length} tools of ${new URL(url).host}: ${words.join(' ')}`, LONGEST_SUMMARY);
}

export const toolServerOf = (server: McpServer, current: CurrentTool): ToolServer => ({
  name: server.name,
  summary: summaryOf(server),
  tools: server.tools.map((listed) => toolOf(server, listed, current)),
});
