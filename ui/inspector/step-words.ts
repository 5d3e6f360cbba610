import { LANGUAGE, t } from '@/lib/words';
import type { Ending } from '@/schema/journal/entries';
import type { Choice } from '@/schema/policy';
import type { Step } from './steps';

const CHOICES: Record<Choice, string> = {
  once: t('Allowed once'),
  first: t('Allowed once'),
  chat: t('Allowed for this chat'),
  public: t('Allowed, with any public page, for this chat'),
  always: t('Always allowed'),
  deny: t('Denied'),
};

const ENDINGS: Record<Ending['outcome'], string> = {
  done: t('Finished'),
  stopped: t('Stopped'),
  failed: t('Failed'),
  paused: t('Paused'),
};

export function duration(ms: number): string {
  const [unit, size] = ms < 1000 ? ['millisecond', 1] : ms < 120_000 ? ['second', 1000] : ['minute', 60_000];
  return (Math.max(0, ms) / size).toLocaleString(LANGUAGE, { style: 'unit', unit, maximumFractionDigits: 1 });
}

interface Words {
  title: string;
  note?: string;
  failed?: boolean;
}

function modelWords({ request, outcome, to }: Extract<Step, { kind: 'model' }>): Omit<Words, 'title'> {
  if (!outcome) return { note: to ? t('No reply came') : t('Waiting for the reply'), failed: Boolean(to) };
  if (outcome.type === 'failure')
    return { note: t('Attempt {attempt} failed', { attempt: request.attempt }), failed: true };
  if (outcome.type === 'summary') return { note: t('Summarised the older turns') };
  const names = outcome.calls.map(({ name }) => name).join(', ');
  return { note: names ? t('Called {names}', { names }) : t('Answered') };
}

/** A step's row in the timeline. */
export function wordsFor(step: Step): Words {
  if (step.kind === 'model') return { title: step.model, ...modelWords(step) };
  if (step.kind === 'approval') {
    const unanswered = step.to ? t('Not answered') : t('Waiting for you');
    return { title: t('Approval'), note: step.answer ? CHOICES[step.answer.choice] : unanswered };
  }
  if (step.kind === 'call') {
    const { call, line, result } = step.record;
    if (result && !result.envelope.ok) return { title: call.name, note: result.envelope.error.code, failed: true };
    return { title: call.name, note: line && [line.lead, line.subject, line.tail].filter(Boolean).join(' ') };
  }
  const { entry } = step;
  if (entry.type === 'continue') return { title: t('Continued by you') };
  if (entry.type === 'note') return { title: t('Note to the model'), note: entry.text };
  if (entry.type === 'failure') return { title: t('The model was not asked'), note: entry.fault.message, failed: true };
  return { title: ENDINGS[entry.outcome], note: entry.message, failed: entry.outcome === 'failed' };
}
