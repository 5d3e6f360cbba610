export type FormatName = 'chat' | 'responses' | 'messages' | 'ollama';

/** A way in which requests to one server differ from the plain form of its format. */
export type Quirk =
  // The server has been asked about itself, and need not be again.
  | 'probed'
  // A server that turned out to be Ollama.
  | 'ollama'
  // The address lacks the preset's own endpoint, as many proxies do.
  | 'chat_only'
  // Kimi derails unless call ids read `functions.NAME:N`.
  | 'numbered_ids'
  // Anthropic's models behind this gateway cache only when asked to.
  | 'cache_anthropic'
  // `tool_choice` can be "required", but cannot name the tool.
  | 'no_named_choice'
  | 'no_tool_choice'
  // An answer can be held to JSON, but not to a schema.
  | 'json_mode_only'
  | 'no_answer_schema'
  // The server has structured output, but not for this schema.
  | 'odd_answer_schema'
  // Tools' schemas may use only the commonest keywords.
  | 'plain_schemas'
  // An object that may have any keys would come back empty.
  | 'no_free_objects'
  | 'no_stream_options'
  | 'no_strict'
  | 'no_tools'
  // The model's chat template leaves tools out, and its server does not say so.
  | 'tools_in_prompt'
  | 'no_images'
  // The format has images in a tool's result, but this server takes them only from the user.
  | 'no_result_images'
  | 'no_system'
  | 'no_cache'
  | 'no_reasoning'
  | 'no_summary'
  | 'no_encrypted_reasoning'
  | 'no_effort'
  | 'no_temperature'
  | 'no_replay'
  | 'needs_reasoning'
  | 'needs_signature'
  | 'small_output'
  | 'no_output_limit'
  // OpenAI's reasoning models know the output limit by its newer name alone.
  | 'completion_tokens'
  // Zhipu is otherwise silent while the model writes a call, and the connection may be dropped.
  | 'tool_stream'
  | 'no_tool_stream'
  | 'short_ids'
  | 'alternate_roles';

interface Adaptation {
  quirk: Quirk;
  /** What the server says when it needs this. */
  said: RegExp;
  only?: FormatName;
}

/** One chat's trouble and not the server's, so never remembered. */
export const PASSING_QUIRKS: Quirk[] = ['no_replay', 'odd_answer_schema'];

const ANSWER_FORMAT =
  /response_format|json_schema|json.mode|response.mime|output_config|text\.format|structured output/i;
const BAD_SCHEMA =
  /invalid (json )?schema|schema (is|conversion)|grammar|too many (optional|param)|json_validate_failed|input_schema|function_?declarations|function\.parameters|unrecognized schema/i;

/** In order: the narrower wordings come first. */
const ADAPTATIONS: Adaptation[] = [
  { quirk: 'no_named_choice', said: /tool_choice.{0,40}string/i, only: 'chat' },
  { quirk: 'no_tool_choice', said: /tool_choice/i },
  { quirk: 'odd_answer_schema', said: BAD_SCHEMA },
  { quirk: 'json_mode_only', said: ANSWER_FORMAT, only: 'chat' },
  { quirk: 'no_answer_schema', said: ANSWER_FORMAT },
  { quirk: 'no_stream_options', said: /stream_options|include_usage/i },
  { quirk: 'no_tool_stream', said: /tool_stream/i },
  { quirk: 'completion_tokens', said: /use .{0,2}max_completion_tokens/i, only: 'chat' },
  { quirk: 'no_temperature', said: /temperature/i },
  { quirk: 'tools_in_prompt', said: /chat template has no tools/ },
  { quirk: 'no_cache', said: /cache_control/i },
  { quirk: 'no_effort', said: /tools with reasoning_effort/i, only: 'chat' },
  {
    quirk: 'no_replay',
    said: /invalid.{0,20}signature|corrupted thought|invalid_encrypted|not be (verified|decrypted)/i,
  },
  { quirk: 'needs_signature', said: /thought_signature/i, only: 'chat' },
  {
    quirk: 'needs_reasoning',
    said: /reasoning_content.{0,80}(missing|passed back|required)|missing.{0,20}reasoning_content/i,
  },
  { quirk: 'no_reasoning', said: /reasoning_(content|details)|["'.`]reasoning\b/i, only: 'chat' },
  { quirk: 'no_encrypted_reasoning', said: /encrypted.content|["']include["']/i, only: 'responses' },
  { quirk: 'no_summary', said: /reasoning/i, only: 'responses' },
  {
    quirk: 'no_strict',
    said: /\bstrict\b|invalid schema|schema is too complex|grammar|input_schema|too many (optional|param)/i,
  },
  { quirk: 'plain_schemas', said: BAD_SCHEMA },
  {
    quirk: 'small_output',
    said: /max_tokens.{0,60}(required|missing)|(required|missing).{0,60}max_tokens/i,
  },
  { quirk: 'short_ids', said: /tool.call.id.{0,80}(length of 9|length 9|too long)/i },
  { quirk: 'alternate_roles', said: /must alternate|unexpected role '?user'? after|successive user/i },
  {
    quirk: 'no_system',
    said: /system (role|messages?|prompts?) (is |are )?not supported|developer instruction is not/i,
  },
  {
    quirk: 'no_images',
    said: /(not|n't|no endpoints found that) support.{0,30}(image|vision|multimodal)|(image|vision|multimodal)(?!.?(format|size|type|data)).{0,40}(not|only) supported|image input|unknown variant .image_url|not a multimodal|content.{0,5} must be a string/i,
  },
  {
    quirk: 'no_tools',
    said: /(not|n't|no endpoints found that) support.{0,20}(tool|function)|\b(tools?|tool.(use|calling|calls)|function.call(s|ing)?)\W{0,3}(is |are )?(not (supported|enabled|available)|unsupported)|enable-auto-tool-choice|requires --jinja|(unrecognized|unsupported|unknown) (request )?(argument|parameter|field)( supplied)?\W{1,4}tools\b/i,
  },
];

/** The quirks that a refusal may be asking for, likeliest first. */
export function quirksAskedFor(said: string, format: FormatName): Quirk[] {
  return ADAPTATIONS.filter((row) => (row.only ?? format) === format && row.said.test(said)).map((row) => row.quirk);
}
