import type { VNode } from 'preact';
import type { Usage } from '@/schema/model';
import { costLine, totals, usagesOf } from '@/ui/panel/derive/cost';
import { receiptOf } from '@/ui/panel/derive/receipt';
import { reveal } from '@/ui/panel/derive/reveal';
import type { Turn } from '@/ui/panel/derive/turns';
import { Fold } from './fold';
import { LineText } from './line';
import './receipt.css';

function Section({ name, children }: { name: string; children: VNode[] }): VNode {
  return (
    <>
      <dt>{name}</dt>
      {children.length > 0 ? children : <dd>Nothing</dd>}
    </>
  );
}

function Details({ turn, usages }: { turn: Turn; usages: Usage[] }): VNode {
  const { read, models, sent, changed } = receiptOf(turn);
  const sums = totals(usages);
  const figures = {
    'Tokens in': sums.input,
    'Of those, cached': sums.cached,
    'Tokens out': sums.output,
    Price: sums.dollars,
  };
  return (
    <dl>
      <Section name="Read">
        {read.map((line, index) => (
          <dd key={index}>
            <LineText line={line} />
          </dd>
        ))}
      </Section>
      <Section name="Sent">
        {[
          ...models.map(({ host, model }) => (
            <dd key={`${host} ${model}`}>
              To <span class="subject">{host}</span>: this chat and all that it read, for {model}
            </dd>
          )),
          ...sent.map(({ host, text }, index) => (
            <dd key={index}>
              To <span class="subject">{host}</span>:<pre class="exact">{reveal(text)}</pre>
            </dd>
          )),
        ]}
      </Section>
      <Section name="Changed">
        {changed.map(({ line, certain }, index) => (
          <dd key={index}>
            <LineText line={line} /> {!certain && '(begun, but not known to have finished)'}
          </dd>
        ))}
      </Section>
      <Section name="Cost">
        {Object.entries(usages.length > 0 ? figures : {}).map(([name, figure]) => (
          <dd key={name} class="split">
            <span>{name}</span> <span>{figure ?? 'unknown'}</span>
          </dd>
        ))}
      </Section>
    </dl>
  );
}

export function ReceiptView({ turn }: { turn: Turn }): VNode | null {
  if (!turn.entries.some(({ type }) => type === 'request' || type === 'started')) return null;
  const usages = usagesOf(turn.entries);
  const refused = usages.length === 0 && turn.entries.some(({ type }) => type === 'request');
  const summary = (
    <>
      <span class="visually-hidden">Receipt: </span>
      {refused ? 'No tokens reported' : costLine(usages)}
    </>
  );
  return (
    <div class="receipt">
      <Fold summary={summary}>{() => <Details turn={turn} usages={usages} />}</Fold>
    </div>
  );
}
