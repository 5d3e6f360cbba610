import { z } from 'zod';
import { defineTool } from '@/agent/tool';
import { t } from '@/lib/words';
import { MAIL_PROGRAM } from '@/schema/names';
import { ToolError } from '@/schema/tool-error';

/** A longer mailto address may not reach the mail program whole, on Windows above all. */
const LONGEST_ON_WINDOWS = 2048;
const LONGEST_BODY = 20_000;
const ADDRESS = z.email({ pattern: z.regexes.unicodeEmail });

const Input = z.strictObject({
  to: z.string().max(1000),
  subject: z.string().max(300),
  body: z.string().max(LONGEST_BODY),
});
type Input = z.infer<typeof Input>;

interface Draft {
  to: string[];
  subject: string;
  body: string;
}

function draftOf({ to, subject, body }: Input): Draft {
  // "Ada <ada@example.com>" is how people write one, and mailto takes the address alone.
  const addresses = to
    .replace(/(?:"[^"\r\n]*"|[^<>,;@\r\n]*) *<([^<>]*)>/g, '$1')
    .split(/[,;]/)
    .map((each) => each.trim())
    .filter(Boolean);
  if (addresses.some((address) => !ADDRESS.safeParse(address).success || /[\p{C}<>?&%:]/u.test(address))) {
    throw new ToolError(
      'bad_address',
      '`to` must hold e-mail addresses alone, separated by commas. Leave it empty if you do not know one.',
    );
  }
  // A line break in a subject would start a new header in some mail programs.
  return {
    to: addresses,
    subject: subject.replace(/[\p{Cc}\p{Zl}\p{Zp}]+/gu, ' ').trim(),
    body: body.replace(/\r\n?/g, '\n'),
  };
}

function mailto({ to, subject, body }: Draft): string {
  const encode = (text: string): string => encodeURIComponent(text.toWellFormed());
  const recipients = to.map((address) => encode(address).replace('%40', '@')).join(',');
  return `mailto:${recipients}?subject=${encode(subject)}&body=${encode(body.replaceAll('\n', '\r\n'))}`;
}

export const draftEmail = defineTool({
  name: 'draft_email',
  title: t('Draft e-mail'),
  description: "Open an unsent draft in the user's mail program.",
  input: Input,
  output: z.object({ opened: z.literal(true), sent: z.literal(false), note: z.string() }),
  look: { icon: 'mail', card: 'none' },
  level: 'dangerous',
  perMinute: 10,
  replay: 'never',

  reach(input) {
    const { to, subject, body } = draftOf(input);
    const headers = [t('To: {addresses}', { addresses: to.join(', ') }), t('Subject: {subject}', { subject })];
    return { sends: { to: [MAIL_PROGRAM], text: [...headers, '', body].join('\n') } };
  },

  async run(input, { mail }) {
    const address = mailto(draftOf(input));
    await mail.open(address);
    const long =
      address.length > LONGEST_ON_WINDOWS
        ? ' It is long, and some mail programs refuse or cut long drafts: tell the user to check.'
        : '';
    return {
      opened: true as const,
      sent: false as const,
      note: `This is a draft, handed to the user's mail program. Only the user can send it.${long}`,
    };
  },

  describe: ({ subject }, _reach, output) => ({
    lead: output ? t('Opened the draft') : t('Open the e-mail draft'),
    subject,
  }),
});
