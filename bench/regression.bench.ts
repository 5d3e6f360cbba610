import { chosenBrowsers } from '@/scripts/browsers';
import { report } from './regression/report';
import { runSet } from './regression/run-set';
import { TASKS } from './regression/tasks';
import { USAGE } from './regression/usage';

const { SIDEHAND_URL: baseUrl, SIDEHAND_MODEL: model, SIDEHAND_KEY: key = '' } = process.env;

if (baseUrl && model) {
  await report(runSet(TASKS, { provider: 'Custom', baseUrl, model, key }, { browser: chosenBrowsers()[0] }));
} else {
  console.log(USAGE);
}
