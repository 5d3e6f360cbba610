import { ChevronRight, Flag, type LucideIcon, ShieldQuestionMark, Sparkles, Wrench } from 'lucide-preact';
import type { VNode } from 'preact';
import { useMemo, useState } from 'preact/hooks';
import { t } from '@/lib/words';
import { costLine, usagesOf } from '@/ui/panel/derive/cost';
import { reveal } from '@/ui/panel/derive/reveal';
import { entriesOf, type Turn } from '@/ui/panel/derive/turns';
import { CallDetails } from './call-details';
import { ModelDetails } from './model-details';
import { Part } from './part';
import { duration, wordsFor } from './step-words';
import { type Step, stepsOf } from './steps';
import './timeline.css';

const ICONS: Record<Step['kind'], LucideIcon> = {
  model: Sparkles,
  call: Wrench,
  approval: ShieldQuestionMark,
  event: Flag,
};

/** The whole run's times, which are the scale of every bar. */
export interface Span {
  start: number;
  end: number;
}

function costOf(step: Step): string | undefined {
  if (step.kind === 'call') return step.thread && costLine(usagesOf(entriesOf(step.thread)));
  if (step.kind !== 'model' || !step.to) return undefined;
  const { outcome } = step;
  return outcome?.type === 'failure' && !outcome.usage ? undefined : costLine([outcome?.usage ?? {}]);
}

function Details({ step }: { step: Step }): VNode {
  if (step.kind === 'model') return <ModelDetails {...step} />;
  if (step.kind === 'call') return <CallDetails {...step} />;
  const { id, chatId, parentId, seq, thread, time, ...fact } = step.kind === 'approval' ? step.question : step.entry;
  return <Part title={t('As recorded')} text={JSON.stringify(fact, null, 2)} />;
}

function Row({ step, span }: { step: Step; span: Span }): VNode {
  const [open, setOpen] = useState(false);
  const { title, note, failed } = wordsFor(step);
  const Icon = ICONS[step.kind];
  const from = step.from?.time ?? span.end;
  const taken = (step.to?.time ?? span.end) - from;
  const share = (ms: number): string => `${(100 * ms) / Math.max(1, span.end - span.start)}%`;
  return (
    <li>
      <details onToggle={(event) => setOpen(event.currentTarget.open)}>
        <summary class="step">
          <span class="step-name">
            <ChevronRight aria-hidden class="chevron" />
            <Icon aria-hidden class={failed ? 'danger' : 'muted'} />
            <b>{reveal(title)}</b> <bdi class={failed ? 'danger' : 'muted'}>{note}</bdi>
          </span>{' '}
          <span class="step-cost">{costOf(step)}</span>{' '}
          <span class="step-time">{step.from && step.kind !== 'event' && duration(taken)}</span>
          <span class="step-track">
            {step.from && <span class={step.kind} style={{ left: share(from - span.start), width: share(taken) }} />}
          </span>
        </summary>
        {open && (
          <div class="step-details">
            <Details step={step} />
          </div>
        )}
      </details>
      {step.kind === 'call' && step.thread && (
        <Timeline label={t('Steps of the sub-agent')} turn={step.thread} span={span} />
      )}
    </li>
  );
}

export function Timeline({ label, turn, span }: { label: string; turn: Turn; span: Span }): VNode {
  const steps = useMemo(() => stepsOf(turn), [turn]);
  return (
    <ol class="timeline" aria-label={label}>
      {steps.map((step) => (
        <Row key={step.id} step={step} span={span} />
      ))}
    </ol>
  );
}
