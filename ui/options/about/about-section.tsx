import type { VNode } from 'preact';
import { LANGUAGE, t } from '@/schema/words';
import { Group, Notice, OutsideLink } from '@/ui/options/layout';

export function AboutSection(): VNode {
  return (
    <>
      {LANGUAGE !== 'en' && (
        <Notice tone="plain">{t('This translation was made by a language model, and may have mistakes.')}</Notice>
      )}
      <Group title={t('Licences')}>
        <OutsideLink href="/licences.txt">{t('Third-party licences')}</OutsideLink>
      </Group>
    </>
  );
}
