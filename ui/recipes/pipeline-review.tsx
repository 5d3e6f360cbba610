import type { VNode } from 'preact';
import { t } from '@/lib/words';
import type { Draft, Pipeline } from '@/schema/recipes/recipes';
import { LineText } from '@/ui/panel/transcript/line';
import { type Edits, type ParameterEdit, settled } from './edits';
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
  draft: Draft;
  reviewed: Pipeline;
  edits: Edits;
  onChange(changes: Partial<Edits>): void;
}

/** What the model chose stays in the recipe only if the user says so. */
function Fixing({ draft: { further = [] }, edits: { fixed }, onChange }: Omit<Props, 'reviewed'>): VNode | null {
  const questions = new Map(
    further.flatMap(({ step, values, decided }, place): [string | number, string][] => {
      const action = [step.line.lead, step.line.subject].filter(Boolean).join(' ');
      const always = values.map((value): [string, string] => [value, t('Always use “{value}”', { value })]);
      return decided ? [...always, [place, t('Whatever was read, always: {action}', { action })]] : always;
    }),
  );
  if (questions.size === 0) return null;
  const toggle = (key: string | number): void =>
    onChange({ fixed: fixed.includes(key) ? fixed.filter((each) => each !== key) : [...fixed, key] });
  return (
    <fieldset>
      <legend>
        <h3>{t('Chosen by the model')}</h3>
      </legend>
      <small>{t('Tick what is right for every run. The agent works out the rest each time.')}</small>
      {Array.from(questions, ([key, words]) => (
        <label key={key} class="recipe-choice">
          <input type="checkbox" checked={fixed.includes(key)} onChange={() => toggle(key)} />
          <span>{words}</span>
        </label>
      ))}
    </fieldset>
  );
}

export function PipelineReview({ draft, reviewed, edits, onChange }: Props): VNode {
  const original = settled(draft, edits);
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
      <Fixing draft={draft} edits={edits} onChange={onChange} />
      <label>
        <span>{t('The agent takes over')}</span>
        <select
          value={handOverAfter ?? 0}
          onChange={(event) => onChange({ handOverAfter: Number(event.currentTarget.value) || undefined })}
        >
          <option value={0}>{original.open ? t('Where a step is left to it') : t('Never: show the results')}</option>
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
