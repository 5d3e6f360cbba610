import { t } from '@/lib/words';

export const leftRunningText = (agents: string[]): string =>
  t('Sidehand could not cancel its task at {agent}. It may still be running: stop it there.', {
    agent: agents.join(', '),
  });
