import { expect, test } from 'vitest';
import { clip } from '@/lib/text';

test.each([
  ['lamp', 4, 'lamp'],
  ['lamps', 4, 'lam…'],
  ['😀😀😀😀', 4, '😀😀😀😀'],
  ['😀😀😀😀😀', 4, '😀😀😀…'],
  ['ab😀cd', 4, 'ab😀…'],
])('%j within %i characters is %j', (text, length, clipped) => {
  expect(clip(text, length)).toBe(clipped);
});
