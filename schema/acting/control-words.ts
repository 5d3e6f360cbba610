import { t } from '@/lib/words';

/** A control for the user: its name, or else its kind. */
export function controlLabel({ role = 'page', name }: { role?: string; name?: string }): string {
  if (role === 'page') return t('the page');
  if (name) return name;
  if (/^(?:button|clickable)$/.test(role)) return t('a button without a name');
  if (/^link$/.test(role)) return t('a link without a name');
  if (/^(?:textbox|searchbox|spinbutton)$/.test(role)) return t('a field without a name');
  if (/^(?:combo|list)box$/.test(role)) return t('a list without a name');
  if (/checkbox$/.test(role)) return t('a checkbox without a name');
  return t('a control without a name');
}
