import { ChevronDown } from 'lucide-preact';
import type { ComponentChildren, VNode } from 'preact';
import { useId } from 'preact/hooks';

interface FieldProps {
  label: string;
  value: string;
  onChange(value: string): void;
  hint?: ComponentChildren;
  /** Shown in place of the hint. */
  problem?: string;
  /** How `useForm` finds the control to focus. */
  name?: string;
  /** A select's options, or a button beside an input. */
  children?: ComponentChildren;
}

type Shared = Pick<FieldProps, 'name' | 'value'> & { id: string; 'aria-invalid': boolean; 'aria-describedby': string };

function Field({ label, name, value, hint, problem, control }: FieldProps & { control(shared: Shared): VNode }): VNode {
  const id = useId();
  return (
    <div class="field">
      <label for={id}>{label}</label>
      <div class="control">
        {control({ id, name, value, 'aria-invalid': Boolean(problem), 'aria-describedby': `${id}-hint` })}
      </div>
      <small id={`${id}-hint`}>{problem ? <Problem text={problem} /> : hint}</small>
    </div>
  );
}

interface TextFieldProps extends FieldProps {
  placeholder?: string;
  secret?: boolean;
  suggestions?: string[];
  onFocus?(): void;
}

export function TextField({ placeholder, secret, suggestions, onFocus, children, ...field }: TextFieldProps): VNode {
  const listId = useId();
  const kind = secret ? ({ type: 'password' } as const) : { list: suggestions && listId };
  const control = (shared: Shared): VNode => (
    <>
      <input
        {...shared}
        {...kind}
        placeholder={placeholder}
        autocomplete="off"
        spellcheck={false}
        onInput={(event) => field.onChange(event.currentTarget.value)}
        onFocus={onFocus}
      />
      {suggestions && (
        <datalist id={listId}>
          {suggestions.map((suggestion) => (
            <option key={suggestion} value={suggestion} />
          ))}
        </datalist>
      )}
      {children}
    </>
  );
  return <Field {...field} control={control} />;
}

export function TextAreaField({
  placeholder,
  secret,
  ...field
}: FieldProps & { placeholder?: string; secret?: boolean }): VNode {
  const control = (shared: Shared): VNode => (
    <textarea
      {...shared}
      rows={secret ? 2 : 8}
      // A browser's spelling check may send the text to its maker.
      spellcheck={!secret}
      dir="auto"
      placeholder={placeholder}
      onInput={(event) => field.onChange(event.currentTarget.value)}
    />
  );
  return <Field {...field} control={control} />;
}

export function SelectField({ children, ...field }: FieldProps): VNode {
  const control = (shared: Shared): VNode => (
    <>
      <select {...shared} onChange={(event) => field.onChange(event.currentTarget.value)}>
        {children}
      </select>
      <ChevronDown />
    </>
  );
  return <Field {...field} control={control} />;
}

export function Problem({ text }: { text: string }): VNode {
  return (
    <span class="danger" role="alert">
      {text}
    </span>
  );
}

interface SwitchProps {
  label: string;
  detail?: ComponentChildren;
  on: boolean;
  onChange(on: boolean): void;
  /** Controls between the label and the switch. */
  children?: ComponentChildren;
}

export function SwitchRow({ label, detail, on, onChange, children }: SwitchProps): VNode {
  const id = useId();
  return (
    <div class="row switch-row">
      <span class="caption">
        <label for={id}>{label}</label>
        <small id={`${id}-detail`}>{detail}</small>
      </span>
      {children}
      <input
        id={id}
        type="checkbox"
        role="switch"
        checked={on}
        aria-checked={on}
        aria-describedby={`${id}-detail`}
        onChange={(event) => onChange(event.currentTarget.checked)}
      />
    </div>
  );
}
