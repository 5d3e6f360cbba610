import { expect, test } from 'vitest';
import { linkable, needsConfirmation } from '@/ui/panel/derive/link-trust';
import { reveal } from '@/ui/panel/derive/reveal';
import { journal, pageRead, result, user } from './journal';

test.each([
  'javascript:alert(1)',
  ' JavaScript:alert(1)',
  'data:text/html,x',
  'file:///notes',
  '/options.html',
  '#top',
  '',
])('%j is not linked', (href) => expect(linkable(href)).toBeUndefined());

test('any link opens at once until the chat holds outside content', () => {
  const url = new URL('https://b.test/?q=1');
  expect(needsConfirmation(journal(user(), result('calculate', { value: '2' })), url)).toBe(false);
  expect(needsConfirmation(journal(user(), pageRead('https://a.test/', 'x')), url)).toBe(true);
  expect(needsConfirmation(journal(user('', [{ kind: 'file', id: 'f', name: 'a.txt' }])), url)).toBe(true);
});

test.each([
  ['https://b.test/offer', false],
  ['https://B.test:443/offer', false],
  ['https://typed.test/a', false],
  ['https://wiki.test/A_(b)', false],
  ['mailto:me@typed.test', false],
  ['https://b.test/offer?note=secret', true],
  ['https://b.test/offer#secret', true],
  ['https://secret@b.test/offer', true],
  ['https://secret.typed.test/a', true],
  ['mailto:me@typed.test?body=secret', true],
])('after outside content, %s needs confirming: %s', (href, needed) => {
  const entries = journal(
    user('See (typed.test/a), https://wiki.test/A_(b) or write to me@typed.test.'),
    pageRead('https://a.test/', 'x', ['https://b.test/offer']),
  );
  expect(needsConfirmation(entries, new URL(href))).toBe(needed);
});

test('hidden and reordering characters are spelled out, and ordinary text is not', () => {
  expect(reveal('a\u202eb\u200b\u0000\u{e0041}\ufe01\r')).toBe('a‹U+202E›b‹U+200B›‹U+0000›‹U+E0041›‹U+FE01›‹U+000D›');
  expect(reveal('Москва 北京\nשלום é')).toBe('Москва 北京\nשלום é');
});
