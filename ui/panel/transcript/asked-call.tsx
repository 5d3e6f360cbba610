import type { VNode } from 'preact';
import { plural, t } from '@/lib/words';
import { siteLabel, siteOf } from '@/permissions/sites';
import type { Held } from '@/schema/acting/acting';
import type { Asked } from '@/schema/journal/entries';
import { MEMORIES, OWN_PLACES, PAST_CHATS, TAB_LIST } from '@/schema/names';
import type { Reach, Reason, Source } from '@/schema/policy';
import { JobOnCard } from '@/ui/jobs/lazy';
import { reveal } from '@/ui/panel/derive/reveal';
import { ScheduleFacts } from '@/ui/schedules/lazy';
import { Difference } from './difference';
import { LineText } from './line';

const MOST_HIDDEN_SHOWN = 3;

function inPlainWords(reason: Reason, all: Reason[]): string {
  const listed = (names: string[]): string => [...new Set(names.map(reveal))].join(', ');
  switch (reason.kind) {
    case 'dangerous':
      return t('May send, buy or delete something.');
    case 'unknown': {
      const buttons = all.flatMap((each) => (each.kind === 'unknown' && each.button ? `“${each.button}”` : []));
      return reason.button
        ? t('Effect unknown: {buttons}.', { buttons: listed(buttons) })
        : t('Effect unknown: a control without a name.');
    }
    case 'repeat':
      return t('An earlier try may have worked already.');
    case 'site':
      if (reason.site === TAB_LIST) return t('The model would see your tabs’ titles and addresses.');
      if (reason.site === PAST_CHATS) return t('The model would see your other chats.');
      return t('Not yet allowed on {site}.', { site: siteLabel(reason.site) });
    case 'flow': {
      const from = sourcesOf(all).map(({ id, label }) => (id === MEMORIES ? t('your memories') : label));
      const to = all.flatMap((each) => (each.kind === 'flow' ? siteLabel(each.to) : []));
      return t('Data from {sources} could reach {sites}.', { sources: listed(from), sites: listed(to) });
    }
    case 'other_page':
      return t('This tab has left the page that you meant.');
    case 'made_up':
      return t('The model wrote this address itself.');
    case 'memory':
      return t('Outside content could shape this memory.');
    case 'browser':
      return t('The browser has yet to give access to this site.');
  }
}

/** A schedule's own lines say what it may do, and a job without steps only asks the model. */
export const reasonsToShow = ({ reach, reasons }: Asked): Reason[] =>
  reasons.filter(
    ({ kind }) => (kind !== 'dangerous' && kind !== 'site') || !(reach.schedule || reach.job?.steps.length === 0),
  );

/** Each once, for all the calls of a card. */
export function Reasons({ reasons }: { reasons: Reason[] }): VNode {
  return (
    <div>
      {[...new Set(reasons.map((reason) => inPlainWords(reason, reasons)))].map((words) => (
        <p key={words} class="reason">
          {words}
        </p>
      ))}
    </div>
  );
}

export const sourcesOf = (reasons: Reason[]): Source[] =>
  reasons.flatMap((reason) => (reason.kind === 'flow' ? [reason.source] : []));

const withoutHttps = (address: string): string => OWN_PLACES.get(address) ?? address.replace(/^https:\/\//, '');

const shownValue = (value: string): VNode =>
  value ? <span class="verbatim">{reveal(value)}</span> : <i>{t('empty')}</i>;

function Shown({ shows }: { shows: NonNullable<Reach['shows']> }): VNode {
  return (
    <ol class="shown">
      {shows.map(({ name, was, value, passage }, index) => (
        <li key={index}>
          <span class={value === undefined ? undefined : 'muted'}>
            {passage ? t('{name}: one passage', { name: reveal(name) }) : reveal(name)}
          </span>
          {passage && <Difference was={was ?? ''} value={value ?? ''} />}
          {value !== undefined && !passage && (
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

const HeldList = ({ holds }: { holds: Held[] }): VNode => (
  <ul class="shown">
    {holds.map(({ name, value, hidden }, index) => (
      <li key={index}>
        <span class="muted">{hidden ? t('{name} (hidden)', { name: reveal(name) }) : reveal(name)}</span>
        {value === undefined ? <i>{t('secret')}</i> : shownValue(value)}
      </li>
    ))}
  </ul>
);

/** A form's own bookkeeping is folded away where there is so much of it that it would bury the user's values. */
function HeldValues({ holds, level }: { holds: Held[]; level: Reach['level'] }): VNode {
  const [seen, hidden] = [holds.filter((held) => !held.hidden), holds.filter((held) => held.hidden)];
  const folds = hidden.length > MOST_HIDDEN_SHOWN;
  return (
    <>
      <p class="reason">{level === 'dangerous' ? t('These values go with it:') : t('These values may go with it:')}</p>
      <HeldList holds={folds ? seen : [...seen, ...hidden]} />
      {folds && (
        <details>
          <summary class="muted">{plural(hidden.length, '{count} hidden value', '{count} hidden values')}</summary>
          <HeldList holds={hidden} />
        </details>
      )}
    </>
  );
}

/** One call on a card: what it would do. */
export function AskedCall({ asked: { line, reach } }: { asked: Asked }): VNode {
  const { sends, address, site, tab, shows, holds, level, job, schedule } = reach;
  const facts: [name: string, value: string | undefined, exact?: boolean][] = [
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
      {shows?.length ? <Shown shows={shows} /> : null}
      {holds && <HeldValues holds={holds} level={level} />}
      {job && <JobOnCard plan={job} />}
      {schedule && <ScheduleFacts plan={schedule} />}
      <dl>
        {(job || schedule ? [] : facts).map(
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
