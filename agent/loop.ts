import { askModel } from './ask-model';
import { nextStep } from './next-step';
import type { Run } from './run';
import { runCalls } from './run-calls';
import { takeMessage } from './take-message';

/** Works until the chat is idle or waits for the user. It remembers nothing, so it can be killed at any point. */
export async function advance(run: Run): Promise<void> {
  for (;;) {
    run.signal.throwIfAborted();
    const step = nextStep(run.journal.path());
    switch (step.kind) {
      case 'wait':
        return;
      case 'idle':
        if (!(await takeMessage(run))) return;
        break;
      case 'ask-model':
        await askModel(run);
        break;
      case 'run-calls':
        await runCalls(run, step.calls);
        break;
      case 'end':
        await run.journal.append([{ type: 'end', ...step.ending }]);
    }
  }
}
