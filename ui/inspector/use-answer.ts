import { useEffect, useState } from 'preact/hooks';
import type { Command, ReplyTo } from '@/schema/commands';
import { useActions } from '@/ui/use-actions';

/** The background's answer to a question, which is asked again when `inputs` change. */
export function useAnswer<Asked extends Command>(
  command: Asked,
  inputs: unknown[],
): ReplyTo<Asked['type']> | undefined {
  const { host, report } = useActions();
  const [answer, setAnswer] = useState<ReplyTo<Asked['type']>>();
  useEffect(() => {
    let wanted = true;
    host.command(command).then((reply) => wanted && setAnswer(reply), report);
    return () => {
      wanted = false;
    };
  }, inputs);
  return answer;
}
