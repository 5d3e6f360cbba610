import type { VNode } from 'preact';
import { useMemo } from 'preact/hooks';
import { t } from '@/lib/words';
import type { CallRecord } from '@/ui/panel/derive/turns';
import { Fold } from '@/ui/panel/transcript/fold';
import { stagesOf } from './differences';
import { Part } from './part';

export function CallDetails({ record, byUser }: { record: CallRecord; byUser: boolean }): VNode {
  const { started, result, hops = [] } = record;
  const { raw, validated, sent } = useMemo(() => stagesOf(record), [started, result]);
  const exchanges = [...hops, ...(result?.exchanges ?? [])];
  const isChanged = [...raw, ...(validated ?? [])].some(({ mark }) => mark);
  const validation = isChanged ? t('What validation changed is marked.') : t('Validation changed nothing.');
  const isAddedTo = sent.some(({ pieces }) => pieces.some(({ mark }) => mark));
  const addition = isAddedTo ? t('What the tool added to the arguments is marked.') : undefined;
  const sending =
    exchanges.length > 0 ? addition : t('No request is on record. This is what the call was allowed to send.');
  return (
    <>
      <div class="stages">
        <Part title={byUser ? t('Your arguments') : t('The model’s arguments')} text={raw} />
        <Part
          title={t('Validated arguments')}
          text={validated}
          note={validated ? validation : result ? t('The call did not run.') : t('The call has not started.')}
        />
        <div>
          {sent.map(({ host, pieces }, at) => (
            <Part key={at} title={t('Sent to {host}', { host })} text={pieces} />
          ))}
          {sent.length === 0 ? (
            <Part title={t('Sent downstream')} note={t('No request is on record.')} />
          ) : (
            sending && <p class="muted">{sending}</p>
          )}
        </div>
        <Part
          title={t('Envelope')}
          text={result && JSON.stringify(result.envelope, null, 2)}
          note={result ? result.warning : t('There is no result yet.')}
        />
      </div>
      {exchanges.map(({ url, status, reply }, at) =>
        status === undefined ? null : (
          <Fold key={at} summary={<span>{t('Reply {status} from {url}', { status, url })}</span>}>
            {() => <Part title={t('The reply, as far as it was recorded')} text={reply ?? ''} />}
          </Fold>
        ),
      )}
    </>
  );
}
