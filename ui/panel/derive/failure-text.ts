import type { ToolFailure } from '@/schema/envelope';
import { t } from '@/schema/words';

/** A tool's error is written for the model. After a slash command the user reads it, and is addressed directly. */
export function failureText({ code, message }: ToolFailure): string {
  if (code === 'denied')
    return t('Not done: you denied it, blocked the site, or switched the tool off in the settings.');
  if (code === 'stopped') return t('This was stopped before it finished.');
  return message
    .replace(/\bAsk the user to (\w)/g, (_, first: string) => first.toUpperCase())
    .replace(/\bask the user to /g, '')
    .replace(/\b(?:Ask|Tell) the user\b[^.]*\.\s*/g, '')
    .replace(/\bThe user may be\b/g, 'You may be')
    .replace(/\bor the user offline\b/g, 'or you may be offline')
    .trim();
}
