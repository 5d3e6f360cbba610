import { ShieldQuestionMark } from 'lucide-preact';
import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { siteLabel, siteOf } from '@/permissions/sites';
import type { Asked, EntryOf } from '@/schema/entries';
import { OWN_PLACES, PAST_CHATS, TAB_LIST } from '@/schema/names';
import type { Choice, Reach, Reason, Source } from '@/schema/policy';
import { t } from '@/schema/words';
import { useActions } from '@/ui/panel/context';
import { reveal } from '@/ui/panel/derive/reveal';
import { LineText } from './line';
import './approval-card.css';

const CHOICES: [Choice, string][] = [
  ['once', t('Allow once')],
  ['chat', t('Allow for this chat')],
  ['always', t('Always allow')],
  ['deny', t('Deny')],
];

function inPlainWords(reason: Reason): string {
  switch (reason.kind) {
    case 'dangerous':
      return t('Sidehand asks every time before it sends, buys or deletes, or uses a button without a name.');
    case 'repeat':
      return t('An earlier try was interrupted and may have worked. This would do it again.');
    case 'site':
      if (reason.site === TAB_LIST) return t('The model would see the titles and addresses of your open tabs.');
      if (reason.site === PAST_CHATS) return t('The model would see what was written in your other chats.');
      return t('You have not yet allowed this on {site}.', { site: siteLabel(reason.site) });
    case 'flow':
      return t('What this chat read from {source} could reach {site}.', {
        source: reveal(reason.source.label),
        site: siteLabel(reason.to),
      });
    case 'made_up':
      return t('The model wrote this address itself: you did not type it, and no page linked to it.');
    case 'memory':
      return t('This chat has read outside content, which could shape what is remembered.');
    case 'browser':
      return t('The browser has yet to give Sidehand access to this site.');
  }
}

const sourcesOf = (reasons: Reason[]): Source[] =>
  reasons.flatMap((reason) => (reason.kind === 'flow' ? [reason.source] : []));

const withoutHttps = (address: string): string => OWN_PLACES.get(address) ?? address.replace(/^https:\/\//, '');

const shownValue = (value: string): VNode =>
  value ? <span class="verbatim">{reveal(value)}</span> : <i>{t('empty')}</i>;

function Shown({ shows }: { shows: NonNullable<Reach['shows']> }): VNode {
  return (
    <ol class="shown">
      {shows.map(({ name, was, value }, index) => (
        <li key={index}>
          <span class={value === undefined ? undefined : 'muted'}>{reveal(name)}</span>
          {value !== undefined && (
            <span>
              {was !== undefined && (
                <>
                  <del>{shownValue(was)}</del> <span aria-hidden>→</span>
                  <span class="visually-hidden">{t('becomes')}</span>{' '}
                </>
              )}
              {shownValue(value)}
            </span>
          )}
        </li>
      ))}
    </ol>
  );
}

function AskedCall({ asked: { line, reach, reasons } }: { asked: Asked }): VNode {
  const { sends, address, site, tab, shows } = reach;
  const facts: [name: string, value: string | undefined, exact?: boolean][] = [
    [t('From'), [...new Set(sourcesOf(reasons).map(({ label }) => label))].join(', ')],
    sends
      ? [t('To'), sends.to.map(withoutHttps).join(', ')]
      : [t('On'), withoutHttps(tab?.url ?? siteOf(site ?? '') ?? '')],
    [t('Address'), address === sends?.text ? undefined : address, true],
    // The list of fields and clicks already holds all of it.
    [t('Exactly what is sent'), shows?.length ? undefined : sends?.text, true],
  ];
  return (
    <li>
      <p class="asked-line">
        <LineText line={line} />
      </p>
      {[...new Set(reasons.map(inPlainWords))].map((words) => (
        <p key={words} class="reason">
          {words}
        </p>
      ))}
      {shows?.length ? <Shown shows={shows} /> : null}
      <dl>
        {facts.map(
          ([name, value, exact]) =>
            value && (
              <div key={name} class={exact ? undefined : 'fact'}>
                <dt>{name}</dt>
                <dd>{exact ? <pre class="exact">{reveal(value)}</pre> : reveal(value)}</dd>
              </div>
            ),
        )}
      </dl>
    </li>
  );
}

/** Never takes the focus, and each question gets a card of its own, so no key meant for something else answers it. */
export function ApprovalCard({ question }: { question: EntryOf<'question'> }): VNode | null {
  const { host, run, compose } = useActions();
  const [publicSites, setPublicSites] = useState<string[]>([]);
  const [refused, setRefused] = useState(false);
  const [answered, setAnswered] = useState(false);
  const sources = sourcesOf(question.asked.flatMap(({ reasons }) => reasons));
  const privateSites = [
    ...new Set(sources.filter((source) => source.private && siteOf(source.id)).map(({ id }) => id)),
  ];

  async function answer(choice: Choice): Promise<void> {
    const allows = choice !== 'deny';
    if (allows && question.patterns.length > 0 && !(await host.requestAccess(question.patterns))) {
      setRefused(true);
      return;
    }
    compose();
    // At once, so that no click meant for the next card lands on this one.
    setAnswered(true);
    const stored = await run({
      type: 'answer',
      chatId: question.chatId,
      questionId: question.id,
      choice,
      ...(allows && { publicSites }),
    });
    setAnswered(stored);
  }

  if (answered) return null;
  return (
    <section class="card approval" aria-label={t('Approval')}>
      <h2>
        <ShieldQuestionMark aria-hidden />
        {question.thread ? t('A sub-agent needs your approval') : t('Sidehand needs your approval')}
      </h2>
      <ul>
        {question.asked.map((asked) => (
          <AskedCall key={asked.callId} asked={asked} />
        ))}
      </ul>
      {privateSites.map((site) => (
        <label key={site}>
          <input
            type="checkbox"
            checked={publicSites.includes(site)}
            onChange={({ currentTarget: { checked } }) =>
              setPublicSites(checked ? [...publicSites, site] : publicSites.filter((each) => each !== site))
            }
          />
          {t('Treat {site} as public from now on', { site: siteLabel(site) })}
        </label>
      ))}
      {refused && (
        <p role="alert" class="danger">
          {t(
            'The browser did not give access, so nothing was done. Choose again, and accept the browser’s own prompt.',
          )}
        </p>
      )}
      <div class="buttons">
        {CHOICES.filter(([choice]) => question.choices.includes(choice)).map(([choice, label]) => (
          <button
            key={choice}
            type="button"
            class={choice === 'once' ? 'primary' : undefined}
            // Neither a held key nor the second half of a double click is a decision about this card.
            onKeyDown={(event) => event.repeat && event.key === 'Enter' && event.preventDefault()}
            onClick={(event) => event.detail < 2 && answer(choice)}
          >
            {label}
          </button>
        ))}
      </div>
    </section>
  );
}
