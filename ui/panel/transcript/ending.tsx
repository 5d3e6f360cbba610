import type { VNode } from 'preact';
import { t } from '@/lib/words';
import { hostPattern } from '@/permissions/sites';
import { leftRunningText } from '@/schema/connections/left-running';
import type { EntryOf } from '@/schema/journal/entries';
import type { Fault, SavedModel } from '@/schema/model';
import { Notice } from '@/ui/panel/notice';
import { useActions } from '@/ui/use-actions';

const MENDED_IN_SET_UP = new Set<Fault['kind'] | undefined>([
  'bad_key',
  'no_credit',
  'no_model',
  'origin_refused',
  'unknown_model',
  'unreachable',
  'wrong_address',
]);

interface Props {
  ending: EntryOf<'end'>;
  latest: boolean;
  model?: SavedModel;
}

export function Ending({
  ending: { outcome, cause, message, fault, chatId, leftRunning },
  latest,
  model,
}: Props): VNode | null {
  const { host, run, compose } = useActions();
  if (outcome === 'done') return null;
  if (leftRunning)
    return (
      <p class="aside danger">
        {t('Stopped.')} {leftRunningText(leftRunning)}
      </p>
    );
  if (outcome === 'stopped') return <p class="aside">{t('Stopped.')}</p>;

  const failed = outcome === 'failed';
  const text = message ?? (failed ? t('The run failed.') : t('The run is paused.'));
  if (!latest) return <p class="aside">{text}</p>;

  const resume = async (): Promise<void> => {
    if (fault === 'no_access' && model) await host.requestAccess([hostPattern(model.baseUrl)]);
    if (await run({ type: 'continue', chatId })) compose();
  };
  const again = failed ? t('Retry') : t('Continue');
  const setUpFirst = fault === 'no_model' && !model;
  return (
    <Notice text={text} alert={failed}>
      <button type="button" class={setUpFirst ? undefined : 'primary'} onClick={resume}>
        {cause === 'recipe' ? t('Hand over to the agent') : again}
      </button>
      {MENDED_IN_SET_UP.has(fault) && (
        <button type="button" class={setUpFirst ? 'primary' : undefined} onClick={() => host.openOptions()}>
          {fault === 'no_model' ? t('Set up a model') : t('Check the set-up')}
        </button>
      )}
    </Notice>
  );
}
