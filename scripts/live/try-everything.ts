import { errorText } from '@/lib/error-text';
import { clip } from '@/lib/text';
import type { Fetch } from '@/providers/target';
import { modelTrials } from './models';
import { serviceTrials } from './services';
import type { Environment, Trial } from './trial';

const LONGEST_DETAIL = { works: 60, failed: 240 };

interface Row {
  name: string;
  verdict: 'works' | 'failed' | 'not tried';
  detail: string;
}

async function rowOf(trial: Trial): Promise<Row> {
  const { name } = trial;
  if ('needs' in trial) return { name, verdict: 'not tried', detail: `Set ${trial.needs}` };
  try {
    return { name, verdict: 'works', detail: clip(await trial.attempt(), LONGEST_DETAIL.works) };
  } catch (error) {
    return { name, verdict: 'failed', detail: clip(errorText(error), LONGEST_DETAIL.failed) };
  }
}

export const tryEverything = (environment: Environment, fetch: Fetch): Promise<Row[]> =>
  Promise.all([...modelTrials(environment, fetch), ...serviceTrials(environment, fetch)].map(rowOf));
