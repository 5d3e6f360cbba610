import type { RefObject } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';

/** What is wrong with a typed value, and what to type instead. */
export class InputProblem extends Error {}

type Texts<Name extends string> = Record<Name, string>;

/** Turns one field's text into its value. `parse` throws an `InputProblem` to refuse it. */
export type ReadField<Name extends string> = <Value>(name: Name, parse: (text: string) => Value) => Value;

export interface Form<Name extends string> {
  ref: RefObject<HTMLFormElement | null>;
  texts: Texts<Name>;
  /** How many times the user has changed the texts. */
  edits: number;
  /** Whether the texts on show are the ones that were last stored. */
  saved: boolean;
  set(changes: Partial<Texts<Name>>): void;
  field(name: Name): { name: Name; value: string; problem?: string; onChange(value: string): void };
  /** What `build` makes of the fields. If it refuses one, that field shows why and takes the focus. */
  read<Value>(build: (field: ReadField<Name>) => Value): Value | undefined;
  /** Shows the texts as they were understood, unless the user has typed on since. */
  markSaved(tidied: Partial<Texts<Name>>): void;
}

export function useForm<Name extends string>(initial: Texts<Name>): Form<Name> {
  const ref = useRef<HTMLFormElement>(null);
  const [state, setState] = useState<{ texts: Texts<Name>; edits: number; saved?: boolean; refused?: [Name, string] }>({
    texts: initial,
    edits: 0,
  });
  const { texts, edits, saved = false, refused } = state;
  const set: Form<Name>['set'] = (changes) =>
    setState((now) => ({ texts: { ...now.texts, ...changes }, edits: now.edits + 1 }));

  // What is stored may change under a form, as when a backup is restored. Only typing is worth more than that.
  const stored = JSON.stringify(initial);
  const storedBefore = useRef(stored);
  useEffect(() => {
    const before = storedBefore.current;
    storedBefore.current = stored;
    if (before === stored) return;
    setState((now) => (JSON.stringify(now.texts) === before ? { texts: initial, edits: now.edits } : now));
  }, [stored]);

  function read<Value>(build: (field: ReadField<Name>) => Value): Value | undefined {
    let reading = '' as Name;
    try {
      return build((name, parse) => {
        reading = name;
        return parse(texts[name].trim());
      });
    } catch (error) {
      if (!(error instanceof InputProblem)) throw error;
      setState({ texts, edits, refused: [reading, error.message] });
      const input = ref.current?.querySelector<HTMLElement>(`[name="${reading}"]`);
      input?.closest('details')?.setAttribute('open', '');
      input?.focus();
      return undefined;
    }
  }

  return {
    ref,
    texts,
    edits,
    saved,
    set,
    read,
    field: (name) => ({
      name,
      value: texts[name],
      problem: refused?.[0] === name ? refused[1] : undefined,
      onChange: (value) => set({ [name]: value } as Partial<Texts<Name>>),
    }),
    markSaved: (tidied) =>
      setState((now) => (now.edits === edits ? { texts: { ...texts, ...tidied }, edits, saved: true } : now)),
  };
}

/** A submit handler that keeps the page from reloading. It runs at once, so it may still request a permission. */
export const submitting =
  (run: () => unknown) =>
  (event: Event): void => {
    event.preventDefault();
    run();
  };
