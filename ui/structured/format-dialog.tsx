import type { VNode } from 'preact';
import { useId, useLayoutEffect, useMemo, useRef, useState } from 'preact/hooks';
import { plural, t } from '@/lib/words';
import type { AnswerFormat } from '@/schema/structured/answer-format';
import { Modal } from '@/ui/panel/modal';
import { readTypedFormat, typedFrom } from './typed-format';
import './structured.css';

interface Props {
  format?: AnswerFormat;
  onChoose(format: AnswerFormat): void;
  onClose(): void;
}

function Understood({ columns }: AnswerFormat): VNode {
  if (!columns) return <p class="muted">{t('The answer will be checked against this schema.')}</p>;
  return (
    <ul class="format-columns" aria-label={plural(columns.length, '{count} column', '{count} columns')}>
      {columns.map((name) => (
        <li key={name} dir="auto">
          {name}
        </li>
      ))}
    </ul>
  );
}

export function FormatDialog({ format, onChoose, onClose }: Props): VNode {
  const [text, setText] = useState(format ? typedFrom(format) : '');
  // Half a schema is always broken, so typing one is not interrupted with that.
  const [judged, setJudged] = useState(false);
  const typed = useMemo(() => readTypedFormat(text), [text]);
  const problem = judged && 'problem' in typed ? typed.problem : undefined;
  const box = useRef<HTMLTextAreaElement>(null);
  const id = useId();
  useLayoutEffect(() => box.current?.focus(), []);

  function choose(): void {
    setJudged(true);
    if ('format' in typed) onChoose(typed.format);
    else box.current?.focus();
  }

  return (
    <Modal
      title={t('Answer format')}
      onClose={onClose}
      action={
        <button type="button" class="primary" onClick={choose}>
          {t('Use this format')}
        </button>
      }
    >
      <label class="format-field">
        {t('Columns or JSON Schema')}
        <textarea
          ref={box}
          autofocus
          rows={5}
          dir="auto"
          spellcheck={false}
          placeholder={t('name, price, link')}
          value={text}
          aria-invalid={problem !== undefined}
          aria-describedby={id}
          onInput={(event) => {
            setText(event.currentTarget.value);
            setJudged(event.inputType === 'insertFromPaste');
          }}
        />
      </label>
      <div id={id}>
        {'format' in typed ? (
          <Understood {...typed.format} />
        ) : problem ? (
          <p role="alert" class="danger">
            {problem}
          </p>
        ) : (
          <p class="muted">{t('Name the columns of a table, or paste a JSON Schema for any other shape.')}</p>
        )}
      </div>
    </Modal>
  );
}
