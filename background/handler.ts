import type { ChatRunner } from '@/agent/runner';
import type { Command, CommandOf, ReplyTo } from '@/schema/commands';

export type RunnerOf = (chatId: string) => ChatRunner;

export type Handler<Type extends Command['type']> = (
  command: CommandOf<Type>,
  runnerOf: RunnerOf,
) => Promise<ReplyTo<Type> extends undefined ? unknown : ReplyTo<Type>>;

export type Handlers<Types extends Command['type'] = Command['type']> = { [Type in Types]: Handler<Type> };

/** Those for one feature's list of commands. */
export type HandlersOf<List extends readonly { shape: { type: { value: Command['type'] } } }[]> = Handlers<
  List[number]['shape']['type']['value']
>;
