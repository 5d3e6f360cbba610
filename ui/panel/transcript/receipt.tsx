import type { VNode } from 'preact';
import { t } from '@/lib/words';
import type { Usage } from '@/schema/model';
import { costLine, totals, usagesOf } from '@/ui/panel/derive/cost';
import { receiptOf } from '@/ui/panel/derive/receipt';
import { reveal } from '@/ui/panel/derive/reveal';
import { entriesOf, type Turn } from '@/ui/panel/derive/turns';
import { Fold } from './fold';
import { LineText } from './line';
import { Picture } from './picture';
import './receipt.css';

function Section({ name, children }: { name: string; children: VNode[] }): VNode {
  return (
    <>
      <dt>{name}</dt>
      {children.length > 0 ? children : <dd>{t('Nothing')}</dd>}
    </>
  );
}

function Details({ turn, usages }: { turn: Turn; usages: Usage[] }): VNode {
  const { read, pictures, models, sent, changed } = receiptOf(turn);
  const sums = totals(usages);
  const figures = {
    [t('Tokens in')]: sums.input,
    [t('Of those, cached')]: sums.cached,
    [t('Tokens out')]: sums.output,
    [t('Price')]: sums.dollars,
  };
  return (
    <dl>
      <Section name={t('What was read')}>
        {read.map((line, index) => (
          <dd key={index}>
            <LineText line={line} />
          </dd>
        ))}
      </Section>
      <Section name={t('What was sent')}>
        {[
          ...models.map(({ host, model }) => (
            <dd key={`${host} ${model}`}>
              {t('To {host}: this chat and all that it read, for {model}', { host, model })}
            </dd>
          )),
          ...pictures.map((dataUrl, index) => (
            <dd key={`picture ${index}`}>
              <Picture dataUrl={dataUrl} />
            </dd>
          )),
          ...sent.map(({ host, text }, index) => (
            <dd key={index}>
              {t('To {host}:', { host })}
              <pre class="exact">{reveal(text)}</pre>
            </dd>
          )),
        ]}
      </Section>
      <Section name={t('What was changed')}>
        {changed.map(({ line, certain }, index) => (
          <dd key={index}>
            <LineText line={line} /> {!certain && t('(begun, but not known to have finished)')}
          </dd>
        ))}
      </Section>
      <Section name={t('Cost')}>
        {Object.entries(usages.length > 0 ? figures : {}).map(([name, figure]) => (
          <dd key={name} class="split">
            <span>{name}</span> <span>{figure ?? t('unknown')}</span>
          </dd>
        ))}
      </Section>
    </dl>
  );
}

export function ReceiptView({ turn }: { turn: Turn }): VNode | null {
  if (!turn.entries.some(({ type }) => type === 'request' || type === 'started')) return null;
  const usages = usagesOf(entriesOf(turn));
  const refused = usages.length === 0 && turn.entries.some(({ type }) => type === 'request');
  const summary = (
    <>
      <span class="visually-hidden">{t('Receipt:')} </span>
      {refused ? t('No tokens reported') : costLine(usages)}
    </>
  );
  return (
    <div class="receipt">
      <Fold summary={summary}>{() => <Details turn={turn} usages={usages} />}</Fold>
    </div>
  );
}
