import type { VNode } from 'preact';
import { t } from '@/lib/words';
import { MAX_INSTRUCTION_CHARACTERS } from '@/schema/sizes';
import { TextAreaField } from './fields';
import { Group, SaveRow } from './layout';
import { showCount } from './typed-numbers';
import { InputProblem, submitting, useForm } from './use-form';
import { usePage } from './use-page';

function typedInstructions(text: string): string {
  if (text.length <= MAX_INSTRUCTION_CHARACTERS) return text;
  throw new InputProblem(
    t('This is over the limit of {limit} characters. Shorten it by {excess}.', {
      excess: showCount(text.length - MAX_INSTRUCTION_CHARACTERS),
      limit: showCount(MAX_INSTRUCTION_CHARACTERS),
    }),
  );
}

export function InstructionsSection(): VNode {
  const { settings, update } = usePage();
  const form = useForm({ instructions: settings.instructions });

  async function save(): Promise<void> {
    const changes = form.read((field) => ({ instructions: field('instructions', typedInstructions) }));
    if (changes && (await update(changes))) form.markSaved(changes);
  }

  return (
    <Group
      title={t('For every chat')}
      about={t('Say how you like your answers. Instructions cannot allow anything: Sidehand still asks first.')}
    >
      <form ref={form.ref} class="card padded" onSubmit={submitting(save)}>
        <TextAreaField
          label={t('Custom instructions')}
          placeholder={t('Keep answers short. Use metric units.')}
          hint={t('They go to the model with every request, so short ones cost less.')}
          {...form.field('instructions')}
        />
        <SaveRow saved={form.saved} />
      </form>
    </Group>
  );
}
