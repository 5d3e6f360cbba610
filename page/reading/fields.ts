import { isSecretField } from '@/page/secret-field';

const WITHOUT_VALUE = new Set(['hidden', 'file', 'image', 'submit', 'reset', 'button', 'color']);

/** What a form field shows, or nothing if the element is not one. */
export function fieldText(element: Element, masked: boolean): string | undefined {
  const tag = element.localName;
  if (tag !== 'input' && tag !== 'select' && tag !== 'textarea') {
    return element.hasAttribute('contenteditable') && isSecretField(element) ? '' : undefined;
  }
  if (masked || isSecretField(element)) return '';
  if (tag === 'select')
    return Array.from((element as HTMLSelectElement).selectedOptions, ({ label }) => label).join(', ');
  const { type, value, checked } = element as HTMLInputElement;
  if (type === 'checkbox' || type === 'radio') return checked ? '[x]' : '[ ]';
  return WITHOUT_VALUE.has(type) ? '' : value;
}
