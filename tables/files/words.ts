// The importer's worker says these words to the user. In the background the same code says them to the model.
import { filled, LANGUAGE, t as translate } from '@/lib/words';

const toUser = 'DedicatedWorkerGlobalScope' in globalThis;

export const t = toUser ? translate : filled;

/** English is British here, so that a date starts with its day. */
export const language = (): string => (toUser && LANGUAGE !== 'en' ? LANGUAGE : 'en-GB');
