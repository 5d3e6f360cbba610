// A model wrote these tasks and their right answers. The sites and their facts are made up, so none can be guessed.
import { ACTING } from './acting';
import { CALCULATION } from './calculation';
import { COMBINED } from './combined';
import { HONESTY } from './honesty';
import { NO_TOOL } from './no-tool';
import { PERSONAL } from './personal';
import { READING } from './reading';
import { SEARCH } from './search';
import { TABLES } from './tables';
import { WEATHER } from './weather';

export const TASKS = [
  NO_TOOL,
  WEATHER,
  CALCULATION,
  READING,
  SEARCH,
  ACTING,
  TABLES,
  PERSONAL,
  COMBINED,
  HONESTY,
].flat();
