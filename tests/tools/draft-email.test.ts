import { expect, test } from 'vitest';
import { draftEmail } from '@/tools/acting/draft-email';

async function opened(input: { to: string; subject: string; body: string }) {
  const addresses: string[] = [];
  const result = await draftEmail.run(input, {
    mail: { open: async (mailto: string) => void addresses.push(mailto) },
  } as never);
  const { pathname, searchParams } = new URL(addresses[0]);
  return { result, to: decodeURIComponent(pathname), fields: [...searchParams] };
}

test('the draft holds exactly what the card showed, and the model is told that it is not sent', async () => {
  const input = {
    to: '"Lamp, Shop" <shop+eu@example.com>; почта@пример.рф',
    subject: 'Q&A: 50% + more?',
    body: 'Привет\nLine two',
  };
  const { result, to, fields } = await opened(input);
  expect((await draftEmail.reach(input, {} as never)).sends?.text).toBe(
    'To: shop+eu@example.com, почта@пример.рф\nSubject: Q&A: 50% + more?\n\nПривет\nLine two',
  );
  expect(to).toBe('shop+eu@example.com,почта@пример.рф');
  expect(fields).toEqual([
    ['subject', 'Q&A: 50% + more?'],
    ['body', 'Привет\r\nLine two'],
  ]);
  expect(result).toMatchObject({ opened: true, sent: false });
});

test.each(['Hi\r\nBcc: x@example.com', 'Hi\u2028Bcc: x@example.com', 'Hi\u0085Bcc: x@example.com'])(
  'a line break in the subject %j adds no header',
  async (subject) => {
    const { fields } = await opened({ to: 'a@example.com', subject, body: '&bcc=x@example.com' });
    expect(fields).toEqual([
      ['subject', 'Hi Bcc: x@example.com'],
      ['body', '&bcc=x@example.com'],
    ]);
  },
);

test.each([
  'a@example.com\r\nBcc: x@example.com',
  'a@example.com?bcc=x@example.com',
  'a@example.com%0Abcc',
  'a@example.com b@example.com',
  'the shop',
])('%j is refused as an address', (to) => {
  expect(() => draftEmail.reach({ to, subject: '', body: '' }, {} as never)).toThrow(/e-mail addresses alone/);
});
