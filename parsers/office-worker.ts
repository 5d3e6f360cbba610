import { readOffice } from './office/read';
import { answerWith } from './worker';

answerWith(readOffice);
