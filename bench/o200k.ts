import { countTokens } from 'gpt-tokenizer/encoding/o200k_base';

/** A page may spell out one of the tokenizer's special tokens, which then counts as text. */
export const tokensOf = (text: string): number => countTokens(text, { disallowedSpecial: new Set() });
