import { runCalls } from './calls/run-calls';
import { overBudget } from './limits';
import { askModel } from './model/ask-model';
import { nextStep } from './next-step';
import { replayStep } from './recipes/replay';
import type { Run } from './run';
import { hearSubAgents } from './sub-agents';
import { takeMessage } from './take-message';
import { threadsUnder } from './threads';

/** Works until the chat is idle or must wait. It remembers nothing, so it can be killed at any point. */
export async function advance(run: Run): Promise<void> {
  const { journal, parent } = run;
  for (;;) {
    run.signal.throwIfAborted();
    const step = nextStep(journal.path());
    switch (step.kind) {
      case 'wait':
        return;
      case 'idle':
        if (parent || !(await takeMessage(run))) return;
        break;
      case 'ask-model': {
        const chat = parent?.path() ?? journal.path();
        const ending = overBudget(chat, threadsUnder(chat, journal));
        await (ending ? journal.append([{ type: 'end', ...ending }]) : askModel(run));
        break;
      }
      case 'run-calls':
        await runCalls(run, step.calls);
        break;
      case 'hear-sub-agents':
        if (!(await hearSubAgents(run, step.calls))) return;
        break;
      case 'replay':
        await replayStep(run);
        break;
      case 'record':
        await journal.append([step.fact]);
    }
  }
}
