import type { VNode } from 'preact';
import { useId } from 'preact/hooks';
import { t } from '@/lib/words';
import type { ToolField } from './tool-fields';

interface Props {
  field: ToolField;
  value: string;
  onChange(value: string): void;
}

export function Field({
  field: { name, required, description, kind, choices, schema },
  value,
  onChange,
}: Props): VNode {
  const id = useId();
  const control = {
    id,
    value,
    'aria-required': required,
    'aria-describedby': `${id}-hint`,
    onInput: ({ currentTarget }: { currentTarget: { value: string } }) => onChange(currentTarget.value),
  };
  const isJson = kind === 'json' && !choices;
  return (
    <div class="hand-field">
      <label for={id}>{name}</label>
      {choices ? (
        <select {...control}>
          <option value="">{t('Not given')}</option>
          {choices.map((choice) => (
            <option key={JSON.stringify(choice)} value={JSON.stringify(choice)}>
              {typeof choice === 'string' ? choice : JSON.stringify(choice)}
            </option>
          ))}
        </select>
      ) : kind === 'number' ? (
        <input {...control} inputMode="decimal" />
      ) : (
        <textarea {...control} rows={isJson ? 3 : 1} dir="auto" spellcheck={false} />
      )}
      <small id={`${id}-hint`}>
        {required && t('Required.')} {description}{' '}
        {isJson && t('JSON that fits {schema}', { schema: JSON.stringify(schema) })}
      </small>
    </div>
  );
}
