import type { VNode } from 'preact';
import { LANGUAGE, t } from '@/lib/words';
import { Group, Notice, OutsideLink } from '@/ui/options/layout';
import { CREDITS } from './credits';

export function AboutSection(): VNode {
  return (
    <>
      {LANGUAGE !== 'en' && (
        <section>
          <Notice tone="plain">{t('This translation was made by a language model, and may have mistakes.')}</Notice>
        </section>
      )}
      <Group title={t('Privacy')}>
        <div class="card padded">
          <p>
            {t(
              'Sidehand has no server and no telemetry. Your chats and keys are stored in this browser. Your model’s provider gets what you write and what the model reads; other services and sites get only what a tool sends them.',
            )}
          </p>
          <p>
            <OutsideLink href="/privacy.txt">{t('Privacy policy (in English)')}</OutsideLink>
          </p>
        </div>
      </Group>
      <Group
        title={t('Credits')}
        about={t('Weather, places, exchange rates and search results come from these services.')}
      >
        <div class="card padded" lang="en">
          {CREDITS.map(({ name, url, licence }) => (
            <p key={url}>
              <OutsideLink href={url}>{name}</OutsideLink>
              {licence && (
                <>
                  {' · '}
                  <OutsideLink href={licence.url}>{licence.name}</OutsideLink>
                </>
              )}
            </p>
          ))}
        </div>
      </Group>
      <Group title={t('Licences')}>
        <div class="card padded">
          <p>{t('Sidehand is free software under the MIT licence.')}</p>
          <p>
            <OutsideLink href="/licences.txt">{t('Licences of Sidehand and the software in it')}</OutsideLink>
          </p>
        </div>
      </Group>
    </>
  );
}
