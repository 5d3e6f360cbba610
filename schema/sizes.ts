export const MAX_MESSAGE_CHARACTERS = 1_000_000;
export const MAX_INSTRUCTION_CHARACTERS = 20_000;
export const MAX_DOCUMENT_BYTES = 100 * 1024 * 1024;
export const MAX_RETRIES = 3;
export const MOST_STEPS = 200;
