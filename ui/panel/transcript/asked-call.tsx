import type { VNode } from 'preact';
import { t } from '@/lib/words';
import { siteLabel, siteOf } from '@/permissions/sites';
import type { Held } from '@/schema/acting/acting';
import type { Asked } from '@/schema/journal/entries';
import { MEMORIES, OWN_PLACES, PAST_CHATS, TAB_LIST } from '@/schema/names';
import type { Reach, Reason, Source } from '@/schema/policy';
import { reveal } from '@/ui/panel/derive/reveal';
import { LineText } from './line';

function inPlainWords(reason: Reason): string {
  switch (reason.kind) {
    case 'dangerous':
      return t('This may send, buy or delete something, so Sidehand asks each time.');
    case 'unknown':
      return reason.button
        ? t('Sidehand cannot tell what “{button}” does. You can allow it for this chat, or always on {site}.', {
            button: reveal(reason.button),
            site: siteLabel(reason.site),
          })
        : t('Sidehand cannot tell what a control without a name does, so it asks each time.');
    case 'repeat':
      return t('An earlier try did not finish properly and may have worked. This would do it again.');
    case 'site':
      if (reason.site === TAB_LIST) return t('The model would see the titles and addresses of your open tabs.');
      if (reason.site === PAST_CHATS) return t('The model would see what was written in your other chats.');
      return t('You have not yet allowed this on {site}.', { site: siteLabel(reason.site) });
    case 'flow':
      if (reason.source.id === MEMORIES)
        return t('Your memories and instructions could reach {site}.', { site: siteLabel(reason.to) });
      return t('What this chat read from {source} could reach {site}.', {
        source: reveal(reason.source.label),
        site: siteLabel(reason.to),
      });
    case 'other_page':
      return t('This tab has left the page that your message meant.');
    case 'made_up':
      return t('The model wrote this address itself: you did not type it, and no page linked to it.');
    case 'memory':
      return t('This chat has read outside content, which could shape what is remembered.');
    case 'browser':
      return t('The browser has yet to give Sidehand access to this site.');
  }
}

export const sourcesOf = (reasons: Reason[]): Source[] =>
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

/** Those that the user can see on the page come first. */
function HeldValues({ holds, level }: { holds: Held[]; level: Reach['level'] }): VNode {
  return (
    <>
      <p class="reason">{level === 'dangerous' ? t('These values go with it:') : t('These values may go with it:')}</p>
      <ul class="shown">
        {holds
          .toSorted((a, b) => Number(a.hidden ?? false) - Number(b.hidden ?? false))
          .map(({ name, value, hidden }, index) => (
            <li key={index}>
              <span class="muted">{hidden ? t('{name} (hidden)', { name: reveal(name) }) : reveal(name)}</span>
              {value === undefined ? <i>{t('secret')}</i> : shownValue(value)}
            </li>
          ))}
      </ul>
    </>
  );
}

/** One call on a card: what it would do, and why that asks. */
export function AskedCall({ asked: { line, reach, reasons } }: { asked: Asked }): VNode {
  const { sends, address, site, tab, shows, holds, level } = reach;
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
      {holds && <HeldValues holds={holds} level={level} />}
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
