import type { VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { t } from '@/lib/words';
import type { Chat } from '@/schema/journal/chat';
import type { ToolSpec } from '@/schema/model';
import type { Tab } from '@/schema/policy';
import { useActions } from '@/ui/use-actions';
import { Field } from './tool-field';
import { argumentsFrom, fieldsOf, type ToolField } from './tool-fields';
import { useAnswer } from './use-answer';

interface Props {
  /** The chat that is being inspected. */
  chat?: Chat;
  onSent(chatId: string): void;
}

const problemWith = ({ name, kind }: ToolField): string =>
  kind === 'number'
    ? t('“{name}” must be a number, written like 1234.5.', { name })
    : t('“{name}” is not valid JSON. Check its quotes and brackets.', { name });

function ToolForm({ tool, chat, onSent }: Props & { tool: ToolSpec }): VNode {
  const { host, run, report } = useActions();
  const fields = fieldsOf(tool.parameters);
  const [typed, setTyped] = useState(new Map<string, string>());
  // A schema that lists no properties, such as a choice between shapes, gives no form.
  const [json, setJson] = useState(tool.parameters.properties ? undefined : '{}');
  const [problem, setProblem] = useState<string>();
  const [inChat, setInChat] = useState(false);
  const [tabs, setTabs] = useState<Tab[]>([]);
  const [tabId, setTabId] = useState('');
  const findTabs = (): void => void host.openTabs().then(setTabs, report);
  useEffect(findTabs, []);
  const fromFields = argumentsFrom(fields, typed);

  async function submit(event: Event): Promise<void> {
    event.preventDefault();
    const given = json === undefined ? fromFields : { json };
    setProblem('bad' in given ? problemWith(given.bad) : undefined);
    if ('bad' in given) return;
    const chatId = (inChat && chat?.id) || crypto.randomUUID();
    const call = { name: tool.name, arguments: given.json };
    const text = t('Run {name} by hand', { name: tool.name });
    const tab = tabs.find(({ id }) => String(id) === tabId);
    if (await run({ type: 'send', chatId, text, attachments: [], tab, call })) onSent(chatId);
  }

  return (
    <form onSubmit={submit}>
      <p class="muted">{tool.description}</p>
      {json === undefined ? (
        fields.map((field) => (
          <Field
            key={field.name}
            field={field}
            value={typed.get(field.name) ?? ''}
            onChange={(value) => setTyped(new Map(typed).set(field.name, value))}
          />
        ))
      ) : (
        <Field
          field={{ name: t('Arguments'), required: true, kind: 'json', schema: tool.parameters }}
          value={json}
          onChange={setJson}
        />
      )}
      <label>
        <input
          type="checkbox"
          checked={json !== undefined}
          onChange={() => setJson(json !== undefined ? undefined : 'json' in fromFields ? fromFields.json : '{}')}
        />
        {t('Write the arguments as JSON')}
      </label>
      <label class="hand-field">
        {t('Current tab')}
        <select value={tabId} onFocus={findTabs} onChange={(event) => setTabId(event.currentTarget.value)}>
          <option value="">{t('None')}</option>
          {tabs.map(({ id, title, url }) => (
            <option key={id} value={id}>
              {title || url}
            </option>
          ))}
        </select>
      </label>
      {chat && (
        <label>
          <input type="checkbox" checked={inChat} onChange={() => setInChat(!inChat)} />
          {t('Run it in the chat that is shown, not in a new one')}
        </label>
      )}
      {problem && (
        <p role="alert" class="danger">
          {problem}
        </p>
      )}
      {/* The second half of a double click would run the tool twice. */}
      <button type="submit" class="primary" onClick={(event) => event.detail > 1 && event.preventDefault()}>
        {t('Run')}
      </button>
    </form>
  );
}

export function ByHand(props: Props): VNode {
  const tools = useAnswer({ type: 'describe-tools' }, []) ?? [];
  const [name, setName] = useState('');
  const tool = tools.find((each) => each.name === name);
  return (
    <section class="card by-hand" aria-labelledby="by-hand-title">
      <h2 id="by-hand-title">{t('Run a tool by hand')}</h2>
      <label class="hand-field">
        {t('Tool')}
        <select value={name} onChange={(event) => setName(event.currentTarget.value)}>
          <option value="">{t('Choose a tool')}</option>
          {tools.map((each) => (
            <option key={each.name} value={each.name}>
              {each.name}
            </option>
          ))}
        </select>
      </label>
      {tool && <ToolForm key={name} tool={tool} {...props} />}
    </section>
  );
}
