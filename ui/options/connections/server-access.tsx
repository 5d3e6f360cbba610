import { ChevronRight } from 'lucide-preact';
import type { VNode } from 'preact';
import { t } from '@/lib/words';
import type { Command } from '@/schema/commands';
import { TextField } from '@/ui/options/fields';
import { typedKey } from '@/ui/options/typed-key';
import { InputProblem, submitting, useForm } from '@/ui/options/use-form';

interface Props {
  id: string;
  offersSignIn: boolean;
  send(command: Command): void;
}

function newToken(text: string): string | undefined {
  if (!text) throw new InputProblem(t('Paste the token first.'));
  return typedKey(text);
}

export function ServerAccess({ id, offersSignIn, send }: Props): VNode {
  const token = useForm({ token: '' });
  const client = useForm({ id: '', secret: '' });

  function saveToken(): void {
    const typed = token.read((field) => field('token', newToken));
    if (!typed) return;
    send({ type: 'refresh-mcp-server', id, token: typed });
    token.markSaved({ token: '' });
  }

  function signIn(): void {
    const typed = client.read((field) => ({
      clientId: field('id', typedKey),
      clientSecret: field('secret', typedKey),
    }));
    if (typed) send({ type: 'sign-in-mcp-server', id, ...typed });
  }

  return (
    <details class="server-access">
      <summary>
        <ChevronRight class="chevron" />
        {offersSignIn ? t('Token and sign-in') : t('Change the token')}
      </summary>
      <form ref={token.ref} onSubmit={submitting(saveToken)}>
        <TextField label={t('New token')} secret {...token.field('token')}>
          <button type="submit">{t('Save token')}</button>
        </TextField>
      </form>
      {offersSignIn && (
        <form ref={client.ref} onSubmit={submitting(signIn)}>
          <TextField
            label={t('Client ID')}
            hint={t('Only if you have registered Sidehand with the service yourself.')}
            {...client.field('id')}
          />
          <TextField label={t('Client secret')} secret {...client.field('secret')}>
            <button type="submit">{t('Start a new sign-in')}</button>
          </TextField>
        </form>
      )}
    </details>
  );
}
