import {
  Ban,
  Bookmark,
  Calculator,
  CircleAlert,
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
import { sentBy } from '@/ui/panel/derive/receipt';
import { reveal } from '@/ui/panel/derive/reveal';
import type { CallRecord } from '@/ui/panel/derive/turns';
import { QueryResult } from '@/ui/tables/lazy';
import { Fold } from './fold';
import { LineText } from './line';

const ICONS = new Map<string, LucideIcon>([
  ['act_on_page', MousePointerClick],
  ['calculate', Calculator],
  ['delete_record', Trash2],
  ['draft_email', Mail],
  ['get_weather', CloudSun],
  ['list_tabs', Layers],
  ['open_page', SquareArrowOutUpRight],
  ['query_database', Table2],
  ['read_page', FileText],
  ['remember', Bookmark],
  ['save_records', Table2],
  ['search_database', Search],
  ['search_web', Search],
]);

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

function Details({ call, started, result, hops }: CallRecord): VNode {
  const envelope = result?.envelope;
  return (
    <dl>
      <Detail name={`Arguments to ${call.name}`} text={reveal(call.arguments)} />
      {sentBy({ started, result, hops }).map(({ host, text }, index) => (
        <Detail key={index} name={`Sent to ${host}`} text={reveal(text)} />
      ))}
      {envelope?.ok === true && <Detail name="Result" text={JSON.stringify(envelope.result, null, 2)} />}
      {envelope?.ok === false && <Detail name={`Error (${envelope.error.code})`} text={envelope.error.message} />}
    </dl>
  );
}

function iconOf({ call, result }: CallRecord): VNode {
  if (!result) return <LoaderCircle role="img" aria-label="Running:" class="spin" />;
  if (!result.envelope.ok && ['denied', 'stopped'].includes(result.envelope.error.code)) {
    return <Ban role="img" aria-label="Not done:" />;
  }
  if (!result.envelope.ok) return <CircleAlert role="img" aria-label="Failed:" class="danger" />;
  const Icon = ICONS.get(call.name) ?? Wrench;
  return <Icon aria-hidden />;
}

export const ToolLine = memo((record: CallRecord): VNode | null => {
  if (!record.line) return null;
  const envelope = record.result?.envelope;
  const unknown = envelope?.ok === false && envelope.error.code === 'outcome_unknown';
  return (
    <>
      <Fold icon={iconOf(record)} summary={<LineText line={record.line} />}>
        {() => <Details {...record} />}
      </Fold>
      {record.call.name === 'query_database' && record.result?.kept?.view && <QueryResult callId={record.call.id} />}
      {unknown && <p class="aside danger">This was interrupted and may have happened. Check before you repeat it.</p>}
    </>
  );
});
