import type { ComponentChildren, VNode } from 'preact';
import { useId, useLayoutEffect, useRef, useState } from 'preact/hooks';
import { errorText } from '@/lib/error-text';
import { t } from '@/lib/words';
import type { Host } from '@/schema/host';
import type { Draft } from '@/schema/recipes/recipes';
import { argumentOf } from '@/schema/recipes/text';
import { type Edits, edited, editsOf } from './edits';
import { OpenStep, PipelineReview } from './pipeline-review';
import './recipes.css';

function KindChoice({ kind, onChange }: { kind: Edits['kind']; onChange(changes: Partial<Edits>): void }): VNode {
  const group = useId();
  const choice = (value: Edits['kind'], title: string, detail: string): VNode => (
    <label class="recipe-choice">
      <input type="radio" name={group} checked={kind === value} onChange={() => onChange({ kind: value })} />
      <span>
        {title} <small>{detail}</small>
      </span>
    </label>
  );
  return (
    <fieldset>
      <legend class="visually-hidden">{t('What to save')}</legend>
      {choice('pipeline', t('These steps'), t('They run again without the model.'))}
      {choice('prompt', t('The prompt'), t('The model works it out each time.'))}
    </fieldset>
  );
}

interface Props {
  id?: string;
  host: Host;
  /** One without a name is new. */
  recipe: Draft;
  onSaved(name: string): void;
  /** The buttons, if they are inside the form. */
  children?: ComponentChildren;
}

/** Reviews or edits a recipe of either kind, in the panel and in the options. */
export function RecipeForm({ id, host, recipe, onSaved, children }: Props): VNode {
  const hints = useId();
  const nameBox = useRef<HTMLInputElement>(null);
  const alert = useRef<HTMLParagraphElement>(null);
  const [edits, setEdits] = useState(() => editsOf(recipe));
  const [problem, setProblem] = useState<string>();
  useLayoutEffect(() => nameBox.current?.focus(), []);
  useLayoutEffect(() => void alert.current?.scrollIntoView({ block: 'nearest' }), [problem]);

  const result = edited(recipe, edits);
  const { pipeline } = recipe;
  function change(changes: Partial<Edits>): void {
    setEdits((now) => ({ ...now, ...changes }));
    setProblem(undefined);
  }
  async function save(event: Event): Promise<void> {
    event.preventDefault();
    try {
      await host.command({ type: 'save-recipe', recipe: result, replaces: recipe.name || undefined });
      onSaved(result.name);
    } catch (error) {
      setProblem(errorText(error));
    }
  }

  return (
    <form id={id} class="recipe-form" onSubmit={save}>
      <div>
        <label>
          <span>{t('Name')}</span>
          <input
            ref={nameBox}
            autofocus
            dir="auto"
            autocomplete="off"
            spellcheck={false}
            aria-describedby={`${hints}-name`}
            value={edits.name}
            onInput={(event) => change({ name: event.currentTarget.value })}
          />
        </label>
        <small id={`${hints}-name`}>
          {t('You will type: {command}', { command: `/${result.name || t('name')} ${argumentOf(result)}` })}
        </small>
      </div>
      {!recipe.name && Boolean(pipeline?.steps.length || recipe.further?.length) && (
        <KindChoice kind={edits.kind} onChange={change} />
      )}
      {pipeline && result.pipeline ? (
        <PipelineReview draft={recipe} reviewed={result.pipeline} edits={edits} onChange={change} />
      ) : (
        <div>
          <label>
            <span>{t('Prompt')}</span>
            <textarea
              dir="auto"
              rows={4}
              aria-describedby={`${hints}-prompt`}
              value={edits.prompt}
              onInput={(event) => change({ prompt: event.currentTarget.value })}
            />
          </label>
          <small id={`${hints}-prompt`}>
            {t('Write {required} where a value goes, or {optional} to give it a default.', {
              required: '{city}',
              optional: '{days=3}',
            })}
          </small>
          {pipeline?.open && pipeline.steps.length === 0 && <OpenStep open={pipeline.open} />}
        </div>
      )}
      {problem && (
        <p ref={alert} class="danger" role="alert">
          {problem}
        </p>
      )}
      {children}
    </form>
  );
}
