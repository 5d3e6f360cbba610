import { Circle, CircleCheck, CircleDot } from 'lucide-preact';
import type { VNode } from 'preact';
import { t } from '@/lib/words';
import type { Reach } from '@/schema/policy';
import './plan.css';

export function Plan({ steps, live }: { steps: NonNullable<Reach['shows']>; live: boolean }): VNode {
  const current = live ? steps.findIndex(({ value }) => value !== 'done') : -1;
  function mark(done: boolean, index: number): VNode {
    if (done) return <CircleCheck role="img" aria-label={t('Done:')} class="done" />;
    if (index === current) return <CircleDot role="img" aria-label={t('Under way:')} class="current" />;
    return <Circle role="img" aria-label={t('To do:')} />;
  }
  return (
    // Each update would otherwise have the whole list read out again.
    <ol class="card plan" aria-label={t('Plan')} aria-live="off">
      {steps.map(({ name, value }, index) => (
        <li key={index} class={value === 'done' ? 'muted' : undefined}>
          {mark(value === 'done', index)}
          <bdi>{name}</bdi>
        </li>
      ))}
    </ol>
  );
}
