import { labelsOf, referredTo } from './drawn';

const SECRET_AUTOCOMPLETE = /\b(?:(?:current|new)-password|one-time-code|cc-(?:number|csc|exp))/i;
const SECRET_WORDS = new RegExp(
  [
    'pass ?(?:word|wd|code|phrase|wort)|kennwort|mot de passe|contraseña|senha|пароль|密码|密碼|パスワード|비밀번호',
    'two ?factor|\\b(?:pwd?|pass|pin|t?otp|2 ?fa|mfa|cvv|cvc|csc|cvn)\\d*\\b',
  ].join('|'),
  'i',
);
const CARD =
  /(?:card|cc) ?(?:num|no\b|code|exp|verif)|(?:credit|debit) ?card|kartennummer|num[eé]ro de (?:carte|tarjeta)|номер карты|卡号|カード番号/i;
/** A code is secret by what its name says of it, in whatever order, or by its shape. */
const CODE = /c[oó]d(?:e|igo|ice)(?![a-z])|\bkod|код|[码碼]|コード|코드/i;
const GUARDING =
  /sms|text message|secur|segur|sécur|sicher|v[eé]rif|confirm|auth|one ?time|recover|backup|login|digit|\bsent\b|смс|безопасн|подтвержд|провероч|安全|短信|[验驗][证證]|校验|动态|認証|確認|인증/i;
const POSTAL = /post|zip|plz|индекс|почт|邮|郵|우편/i;

function wordsAbout(field: Element): string {
  const names = [
    ...['name', 'id', 'aria-label', 'placeholder', 'title'].map((name) => field.getAttribute(name)),
    ...[...labelsOf(field), ...referredTo(field, 'aria-labelledby')].map((label) => label.textContent),
  ];
  return names
    .join(' ')
    .replace(/([a-z])([A-Z])/g, '$1 $2')
    .replace(/[_-]/g, ' ');
}

const isCardField = (field: Element): boolean =>
  /\bcc-number/i.test(field.getAttribute('autocomplete') ?? '') ||
  isCardNumber((field as Partial<HTMLInputElement>).value ?? field.textContent ?? '') ||
  CARD.test(wordsAbout(field));

/** Whether a field holds a password, a card's details or a one-time code, also when it shows them in the clear. */
export function isSecretField(field: Element): boolean {
  const { type, form } = field as Partial<HTMLInputElement>;
  const autocomplete = field.getAttribute('autocomplete') ?? '';
  if (type === 'password' || SECRET_AUTOCOMPLETE.test(autocomplete)) return true;
  if (type === 'checkbox' || type === 'radio') return false;
  const length = Number(field.getAttribute('maxlength') ?? Number.POSITIVE_INFINITY);
  const words = wordsAbout(field);
  // A code is often typed one digit to a box.
  if (length === 1 || isCardField(field) || SECRET_WORDS.test(words)) return true;
  // In any language, three or four characters beside a card's number are its code or its date.
  if (length <= 4 && form && Array.from(form.querySelectorAll('input')).some(isCardField)) return true;
  const isFewDigits = length >= 4 && length <= 8 && field.matches('[inputmode=numeric], [type=tel], [pattern*="0-9"]');
  return CODE.test(words) && (GUARDING.test(words) || (isFewDigits && !POSTAL.test(`${words} ${autocomplete}`)));
}

/** The length and the Luhn check digit of a payment card. */
function isCardNumber(value: string): boolean {
  const digits = value.replace(/[\s-]/g, '');
  if (!/^[2-6]\d{13,18}$/.test(digits)) return false;
  const weighted = [...digits].reverse().map((digit, place) => Number(digit) * (place % 2 ? 2 : 1));
  return weighted.reduce((sum, n) => sum + (n > 9 ? n - 9 : n), 0) % 10 === 0;
}
