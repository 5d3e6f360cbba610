import {
  Ban,
  Bookmark,
  Bot,
  Calculator,
  CircleAlert,
  CirclePause,
  Clock,
  CloudSun,
  FileText,
  Layers,
  LoaderCircle,
  type LucideIcon,
  Mail,
  MousePointerClick,
  Search,
  SquareArrowOutUpRight,
  Table2,
  Trash2,
  Wrench,
} from 'lucide-preact';
import type { VNode } from 'preact';
import { memo } from 'preact/compat';
import { t } from '@/lib/words';
import type { Look } from '@/schema/journal/envelope';
import { WeatherCard } from '@/ui/cards/lazy';
import { JobProgress } from '@/ui/jobs/lazy';
import { lazy } from '@/ui/lazy';
import { sentBy } from '@/ui/panel/derive/receipt';
import { reveal } from '@/ui/panel/derive/reveal';
import { type CallRecord, isUncertain } from '@/ui/panel/derive/turns';
import { QueryResult, SavedRows } from '@/ui/tables/lazy';
import { Fold } from './fold';
import { LineText } from './line';
import { Picture } from './picture';
import { Undo } from './undo';

const KeptFiles = lazy(async () => (await import('@/ui/connections/kept-files')).KeptFiles);

const ICONS: Record<Look['icon'], LucideIcon> = {
  act: MousePointerClick,
  agent: Bot,
  bin: Trash2,
  clock: Clock,
  mail: Mail,
  memory: Bookmark,
  open: SquareArrowOutUpRight,
  page: FileText,
  search: Search,
  sum: Calculator,
  table: Table2,
  tabs: Layers,
  weather: CloudSun,
};

function Detail({ name, text }: { name: string; text: string }): VNode {
  return (
    <>
      <dt>{name}</dt>
      <dd>
        <pre class="exact">{text}</pre>
      </dd>
    </>
  );
}

function Details({ call, started, result, hops, legs }: CallRecord): VNode {
  const envelope = result?.envelope;
  return (
    <dl>
      <Detail name={t('Arguments to {tool}', { tool: call.name })} text={reveal(call.arguments)} />
      {sentBy({ started, result, hops, legs }).map(({ host, text }, index) => (
        <Detail key={index} name={t('Sent to {host}', { host })} text={reveal(text)} />
      ))}
      {envelope?.ok === true && <Detail name={t('Result')} text={JSON.stringify(envelope.result, null, 2)} />}
      {envelope?.ok === false && (
        <Detail name={t('Error ({code})', { code: envelope.error.code })} text={envelope.error.message} />
      )}
    </dl>
  );
}

/** `live` is false where the run has paused with the call still open. */
type Props = CallRecord & { live: boolean };

export function CallIcon({ result, live }: Props): VNode {
  if (!result && !live) return <CirclePause role="img" aria-label={t('Paused:')} />;
  if (!result) return <LoaderCircle role="img" aria-label={t('Running:')} class="spin" />;
  if (!result.envelope.ok && ['denied', 'stopped'].includes(result.envelope.error.code)) {
    return <Ban role="img" aria-label={t('Not done:')} />;
  }
  if (!result.envelope.ok) return <CircleAlert role="img" aria-label={t('Failed:')} class="danger" />;
  const Icon = result.look ? ICONS[result.look.icon] : Wrench;
  return <Icon aria-hidden />;
}

export const ToolLine = memo((record: Props): VNode | null => {
  if (!record.line) return null;
  const { call, result } = record;
  const job = record.started?.reach.job;
  const card = result?.look?.card;
  const envelope = result?.envelope;
  return (
    <>
      <Fold icon={<CallIcon {...record} />} summary={<LineText line={record.line} />}>
        {() => <Details {...record} />}
      </Fold>
      {result?.picture && <Picture dataUrl={result.picture} />}
      {result?.picture && result.forUser && <p class="aside">{result.forUser}</p>}
      {envelope?.ok && card === 'weather' && <WeatherCard result={envelope.result} forUser={result?.forUser} />}
      {envelope?.ok && card === 'table' && result?.kept?.view && (
        <QueryResult callId={call.id} result={envelope.result} />
      )}
      {card === 'saved' && result?.forUser && <p class="aside danger">{result.forUser}</p>}
      {card === 'saved' && <SavedRows callId={call.id} />}
      {record.started?.reach.definition && result?.kept?.view && <KeptFiles callId={call.id} />}
      {job && <JobProgress callId={call.id} plan={job} live={record.live} ended={result !== undefined} />}
      {result?.kept?.undo && <Undo chatId={result.chatId} callId={call.id} />}
      {isUncertain(record) && (
        <p class="aside danger">
          {t('This did not finish properly, but may have happened. Check before you repeat it.')}
        </p>
      )}
    </>
  );
});
