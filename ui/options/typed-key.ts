import { t } from '@/lib/words';
import { normaliseKey } from '@/providers/address';
import { InputProblem } from './use-form';

/** Stands in the empty key box, since a stored key is never read back. */
export const STORED_KEY = t('•••••••• Stored. Type to replace it.');

/** Undefined when nothing was typed, which keeps the stored key. */
export function typedKey(text: string): string | undefined {
  const result = normaliseKey(text);
  if (!result.ok) throw new InputProblem(result.message);
  return result.key || undefined;
}
