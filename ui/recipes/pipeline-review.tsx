import type { VNode } from 'preact';
import { t } from '@/lib/words';
import type { Pipeline } from '@/schema/recipes/recipes';
import { LineText } from '@/ui/panel/transcript/line';
import type { Edits, ParameterEdit } from './edits';
import { argumentLines, DOUBTS, stepLine } from './step-words';

export function OpenStep({ open: { line, doubt } }: { open: NonNullable<Pipeline['open']> }): VNode {
  return (
    <div class="recipe-box">
      <strong>{t('Left to the agent, with all that follows')}</strong>
      <p>
        <LineText line={line} />
      </p>
      <small>{DOUBTS[doubt]}</small>
    </div>
  );
}

function ParameterRow({ edit, onChange }: { edit: ParameterEdit; onChange(edit: ParameterEdit): void }): VNode {
  const text = (label: string, key: 'name' | 'fallback', placeholder?: string): VNode => (
    <label>
      <small>{label}</small>
      <input
        dir="auto"
        autocomplete="off"
        spellcheck={false}
        placeholder={placeholder}
        value={edit[key]}
        onInput={(event) => onChange({ ...edit, [key]: event.currentTarget.value })}
      />
    </label>
  );
  return (
    <fieldset class="recipe-parameter">
      <legend>
        <label class="recipe-choice">
          <input type="checkbox" checked={edit.asked} onChange={() => onChange({ ...edit, asked: !edit.asked })} />
          <span>{t('“{value}” can change', { value: edit.example })}</span>
        </label>
      </legend>
      {edit.asked && text(t('Called'), 'name')}
      {edit.asked && text(t('If left out'), 'fallback', t('Must be given'))}
    </fieldset>
  );
}

interface Props {
  /** As it was before the edits, and as they make it. */
  original: Pipeline;
  reviewed: Pipeline;
  edits: Edits;
  onChange(changes: Partial<Edits>): void;
}

export function PipelineReview({ original, reviewed, edits, onChange }: Props): VNode {
  const { parameters, handOverAfter } = edits;
  return (
    <>
      <div>
        <h3>{t('Steps')}</h3>
        <ol class="recipe-steps">
          {reviewed.steps.map((step, index) => (
            <li key={index}>
              <LineText line={stepLine(step)} />
              {argumentLines(step).map((line, place) => (
                <small key={place}>{line}</small>
              ))}
            </li>
          ))}
        </ol>
        {reviewed.open && <OpenStep open={reviewed.open} />}
      </div>
      <label>
        <span>{t('The agent takes over')}</span>
        <select
          value={handOverAfter ?? 0}
          onChange={(event) => onChange({ handOverAfter: Number(event.currentTarget.value) || undefined })}
        >
          {!original.open && <option value={0}>{t('Never: show the results')}</option>}
          {original.steps.map((_, index) => (
            <option key={index} value={index + 1}>
              {t('After step {number}', { number: index + 1 })}
            </option>
          ))}
        </select>
      </label>
      {parameters.length > 0 && (
        <div>
          <h3>{t('Parameters')}</h3>
          {parameters.map((edit, index) => (
            <ParameterRow
              key={edit.was}
              edit={edit}
              onChange={(next) => onChange({ parameters: parameters.with(index, next) })}
            />
          ))}
        </div>
      )}
    </>
  );
}
