import { ShieldQuestionMark } from 'lucide-preact';
import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { t } from '@/lib/words';
import { hostPatternsWithTwins, siteLabel, siteOf } from '@/permissions/sites';
import { ALL_SITES } from '@/schema/extension';
import type { Asked, EntryOf } from '@/schema/journal/entries';
import type { Choice, Reach } from '@/schema/policy';
import { reveal } from '@/ui/panel/derive/reveal';
import { useActions } from '@/ui/use-actions';
import { AskedCall, Reasons, reasonsToShow, sourcesOf } from './asked-call';
import './approval-card.css';

const CHOICES: [Choice, string][] = [
  ['once', t('Allow once')],
  ['first', t('Try the first row')],
  ['chat', t('Allow for this chat')],
  ['always', t('Always allow')],
  ['deny', t('Deny')],
  ['public', t('Read any public page in this chat')],
];

interface Props {
  question: EntryOf<'question'>;
  /** What the sub-agent that asks was started as. */
  asker?: Reach['delegates'];
}

/** Never takes the focus, and each question gets a card of its own, so no key meant for something else answers it. */
export function ApprovalCard({ question, asker }: Props): VNode | null {
  const { host, run, compose } = useActions();
  const [publicSites, setPublicSites] = useState<string[]>([]);
  const [refused, setRefused] = useState(false);
  const [answered, setAnswered] = useState(false);
  const [skipped, setSkipped] = useState<string[]>([]);
  const sites = [...new Set(question.asked.flatMap(({ reach }) => siteOf(reach.site ?? '') ?? []))];
  const isSkipped = ({ reach }: Asked): boolean => skipped.includes(reach.site ?? '');
  const reasons = question.asked.flatMap((asked) => asked.reasons);
  const sources = sourcesOf(reasons);
  const privateSites = [
    ...new Set(sources.filter((source) => source.private && siteOf(source.id)).map(({ id }) => id)),
  ];

  async function answer(choice: Choice): Promise<void> {
    const allows = choice !== 'deny';
    const patternsOf = (some: string[]): string[] => some.flatMap(hostPatternsWithTwins);
    const kept = patternsOf(sites.filter((site) => !skipped.includes(site)));
    const needed = question.patterns.filter((each) => kept.includes(each) || !patternsOf(skipped).includes(each));
    const patterns = choice === 'public' ? [...ALL_SITES, ...needed] : needed;
    const except = question.asked.filter(isSkipped).map(({ callId }) => callId);
    const access = allows && patterns.length > 0 ? host.requestAccess(patterns) : true;
    if (allows && question.asked.some(({ reach }) => reach.schedule)) host.askToNotify();
    if (!(await access)) {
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
      ...(except.length > 0 && { except }),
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
      {asker && (
        <p class="asker" dir="auto">
          {asker.specialist ? t('Task for {agent}:', { agent: asker.specialist }) : t('Its task:')} {reveal(asker.task)}
        </p>
      )}
      <ul>
        {question.asked.map((asked) => (
          <AskedCall key={asked.callId} asked={asked} />
        ))}
      </ul>
      <Reasons reasons={question.asked.flatMap(reasonsToShow)} />
      {sites.length > 1 &&
        sites.map((site) => (
          <label key={site}>
            <input
              type="checkbox"
              checked={!skipped.includes(site)}
              onChange={({ currentTarget: { checked } }) =>
                setSkipped(checked ? skipped.filter((each) => each !== site) : [...skipped, site])
              }
            />
            {t('Include {site}', { site: siteLabel(site) })}
          </label>
        ))}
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
