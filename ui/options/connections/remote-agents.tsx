import type { VNode } from 'preact';
import { useRef, useState } from 'preact/hooks';
import { t } from '@/lib/words';
import type { CommandOf } from '@/schema/commands';
import type { A2aAnswers } from '@/schema/connections/a2a';
import { remoteAgents } from '@/storage/connections/a2a-queries';
import { TextField } from '@/ui/options/fields';
import { Group, Notice, Status } from '@/ui/options/layout';
import { typedKey } from '@/ui/options/typed-key';
import { submitting, useForm } from '@/ui/options/use-form';
import { useNote } from '@/ui/options/use-note';
import { usePage } from '@/ui/options/use-page';
import { useLive } from '@/ui/use-live';
import { demandAccess, typedUrl } from './reaching';
import { AgentRow } from './remote-agents-row';

type Request = Omit<CommandOf<'add-agent'>, 'type'>;
type Elsewhere = NonNullable<A2aAnswers['add-agent']['elsewhere']>;

const typedAgent = (text: string): string =>
  typedUrl(text, t('Type the address of the agent or of its card, such as agent.example.com.')).href;

interface OtherOriginProps extends Elsewhere {
  onAccept(getsToken: boolean): void;
  onCancel(): void;
}

function OtherOrigin({ origin, hasToken, onAccept, onCancel }: OtherOriginProps): VNode {
  return (
    <>
      <div role="alert">
        <Notice tone="plain">
          {t('This agent’s card sends tasks to another site, {origin}. Go on only if you trust that site too.', {
            origin,
          })}
        </Notice>
      </div>
      <div class="buttons">
        <button type="button" onClick={() => onAccept(false)}>
          {hasToken ? t('Use that site without my token') : t('Use that site')}
        </button>
        {hasToken && (
          <button type="button" onClick={() => onAccept(true)}>
            {t('Use that site with my token')}
          </button>
        )}
        <button type="button" class="quiet" onClick={onCancel}>
          {t('Cancel')}
        </button>
      </div>
    </>
  );
}

export function RemoteAgents(): VNode {
  const { host } = usePage();
  const agents = useLive(remoteAgents) ?? [];
  const form = useForm({ address: '', token: '' });
  const [note, attempt] = useNote();
  const [asking, setAsking] = useState<{ elsewhere: Elsewhere; accept(getsToken: boolean): void }>();
  const submitButton = useRef<HTMLButtonElement>(null);

  async function add(request: Request, onAdded?: () => void): Promise<void> {
    setAsking(undefined);
    await attempt(t('Reading the agent’s card…'), async () => {
      await demandAccess(host, request.accepted?.origin ?? request.address);
      const { title, elsewhere } = await host.command({ type: 'add-agent', ...request });
      if (!elsewhere) {
        onAdded?.();
        return { tone: 'good', text: t('{name} is ready for tasks.', { name: title }) };
      }
      const { origin } = elsewhere;
      setAsking({ elsewhere, accept: (getsToken) => add({ ...request, accepted: { origin, getsToken } }, onAdded) });
    });
  }

  function addTyped(): void {
    const typed = form.read((field) => ({ address: field('address', typedAgent), token: field('token', typedKey) }));
    if (typed) add(typed, () => form.markSaved({ address: '', token: '' }));
  }

  function settle(getsToken?: boolean): void {
    if (getsToken === undefined) setAsking(undefined);
    else asking?.accept(getsToken);
    submitButton.current?.focus();
  }

  return (
    <Group
      title={t('Remote agents')}
      about={t('Sidehand can hand a task to any agent that speaks A2A. It asks you first, and shows what is sent.')}
    >
      {agents.length > 0 && (
        <div class="card">
          {agents.map((agent) => (
            <AgentRow key={agent.id} agent={agent} onRefresh={() => add({ address: agent.cardUrl })} />
          ))}
        </div>
      )}
      <form ref={form.ref} class="card padded" onSubmit={submitting(addTyped)}>
        <TextField label={t('Agent address')} placeholder="https://agent.example.com" {...form.field('address')} />
        <TextField
          label={t('Agent token')}
          secret
          hint={t('Only if the agent needs one. To replace a token, add the agent again.')}
          {...form.field('token')}
        />
        <div class="actions">
          <button ref={submitButton} type="submit" class="primary">
            {t('Add agent')}
          </button>
        </div>
        <Status note={note} />
        {asking && <OtherOrigin {...asking.elsewhere} onAccept={settle} onCancel={() => settle()} />}
      </form>
    </Group>
  );
}
