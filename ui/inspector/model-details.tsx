import type { VNode } from 'preact';
import { useMemo } from 'preact/hooks';
import { indented } from '@/lib/exact-json';
import { LANGUAGE, plural, t } from '@/lib/words';
import type { InspectedRequest } from '@/schema/inspector';
import type { Message, ModelRequest } from '@/schema/model';
import { CopyButton } from '@/ui/copy-button';
import { totals } from '@/ui/panel/derive/cost';
import { Fold } from '@/ui/panel/transcript/fold';
import { Part } from './part';
import type { Step } from './steps';
import { useAnswer } from './use-answer';

const PREVIEW_CHARACTERS = 200;
/** Images and encrypted reasoning. */
const ENCODED = /(?<![\w+/=-])[\w+/=-]{2000}[\w+/=-]*/g;

const ROLES: Record<Message['role'], string> = { user: t('User'), assistant: t('Model'), tool: t('Tool') };

function textOf(message: Message): string {
  if (message.role === 'tool') return message.content;
  const calls = message.role === 'assistant' ? message.calls.map((call) => `${call.name}(${call.arguments})`) : [];
  return [message.text, ...calls].filter(Boolean).join('\n');
}

function Folded({ name, text, preview = text }: { name: string; text: string; preview?: string }): VNode {
  const summary = (
    <>
      <b>{name}</b> <bdi class="subject">{preview.slice(0, PREVIEW_CHARACTERS)}</bdi>
    </>
  );
  return <Fold summary={summary}>{() => <Part title={name} text={text} />}</Fold>;
}

function Composed({ system, tools, messages }: ModelRequest): VNode {
  return (
    <div class="part">
      <h3>{t('The request, before it was fitted to the provider')}</h3>
      <Folded name={t('System prompt')} text={system} />
      <Folded
        name={plural(tools.length, '{count} tool', '{count} tools')}
        preview={tools.map(({ name }) => name).join(', ')}
        text={JSON.stringify(tools, null, 2)}
      />
      {messages.map((message, at) => (
        <Folded key={at} name={ROLES[message.role]} text={textOf(message)} />
      ))}
    </div>
  );
}

function Wire({ url, body }: NonNullable<InspectedRequest['wire']>): VNode {
  const shown = useMemo(
    () =>
      indented(body).replace(ENCODED, ({ length }) =>
        plural(length, '‹{count} encoded character›', '‹{count} encoded characters›'),
      ),
    [body],
  );
  return (
    <div class="wire">
      <Part title={t('Sent to {host}', { host: url })} text={shown} />
      <CopyButton label={t('Copy the exact request')} text={body} />
    </div>
  );
}

export function ModelDetails({ request, outcome, to }: Extract<Step, { kind: 'model' }>): VNode {
  const inspected = useAnswer({ type: 'inspect-request', chatId: request.chatId, entryId: request.id }, [outcome]);
  const known = totals([outcome?.usage ?? {}]);
  const unknown = t('unknown');
  const { input = unknown, cached = unknown, output = unknown } = known;
  const estimate = request.estimatedTokens.toLocaleString(LANGUAGE);
  const whyNot = outcome?.sent
    ? t('The exact request cannot be built again: Sidehand was updated since, or a key in it was masked.')
    : to
      ? t('The exact request was not recorded.')
      : t('The exact request is shown once the reply has ended.');
  return (
    <>
      <p class="muted">
        {t('Tokens in: {input} (estimated {estimate}). Cached: {cached}. Out: {output}.', {
          input,
          estimate,
          cached,
          output,
        })}
      </p>
      {inspected && (
        <div class="stages">
          <Composed {...inspected.request} />
          {inspected.wire ? <Wire {...inspected.wire} /> : <Part title={t('Sent to the provider')} note={whyNot} />}
        </div>
      )}
      {outcome?.type === 'failure' && <Part title={t('Error')} text={outcome.fault.message} />}
      {outcome?.type === 'summary' && <Part title={t('Summary')} text={outcome.text} />}
      {outcome?.type === 'assistant' && (
        <div class="stages">
          {outcome.reasoning && <Part title={t('Reasoning')} text={outcome.reasoning} />}
          <Part title={t('Reply')} text={textOf({ ...outcome, role: 'assistant' })} note={outcome.incomplete} />
        </div>
      )}
    </>
  );
}
