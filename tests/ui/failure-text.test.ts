import { expect, test } from 'vitest';
import { failureText } from '@/ui/panel/derive/failure-text';

test.each([
  [
    'unreadable',
    'This tab shows a local file. Ask the user to add it with Attach.',
    'This tab shows a local file. Add it with Attach.',
  ],
  ['no_tab', 'List the tabs, or ask the user to open the page.', 'List the tabs, or open the page.'],
  ['no_access', 'It was not given. Ask the user whether to try again.', 'It was not given.'],
  ['division_by_zero', 'Division by zero.', 'Division by zero.'],
])('%s is told to the user directly', (code, message, shown) => {
  expect(failureText({ code, message, retryable: false })).toBe(shown);
});
