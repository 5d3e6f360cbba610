import { labelsOf, referredTo } from './drawn';

const SECRET_AUTOCOMPLETE = /\b(?:(?:current|new)-password|one-time-code|cc-(?:number|csc|exp))/i;
const SECRET_WORDS = new RegExp(
  [
    'pass ?(?:word|wd|code|phrase|wort)|kennwort|mot de passe|contraseña|senha|пароль|密码|密碼|パスワード|비밀번호',
    '(?:card|cc) ?(?:num|no\\b|code|exp|verif)|(?:credit|debit) ?card|kartennummer|num[eé]ro de (?:carte|tarjeta)',
    'номер карты|卡号|カード番号|验证码|код подтверждения',
    '(?:security|verification|confirmation|auth\\w*|one ?time|sms|recovery|backup|login|digit) ?code|two ?factor',
    '\\b(?:pwd?|pass|pin|t?otp|2 ?fa|mfa|cvv|cvc|csc|cvn)\\d*\\b',
  ].join('|'),
  'i',
);

/** Whether a field holds a password, a card's details or a one-time code, also when it shows them in the clear. */
export function isSecretField(field: Element): boolean {
  const { type, value } = field as Partial<HTMLInputElement>;
  if (type === 'password' || SECRET_AUTOCOMPLETE.test(field.getAttribute('autocomplete') ?? '')) return true;
  if (type === 'checkbox' || type === 'radio') return false;
  // A code is often typed one digit to a box.
  if (field.getAttribute('maxlength') === '1') return true;
  if (isCardNumber(value ?? field.textContent ?? '')) return true;
  const names = [
    ...['name', 'id', 'aria-label', 'placeholder', 'title'].map((name) => field.getAttribute(name)),
    ...[...labelsOf(field), ...referredTo(field, 'aria-labelledby')].map((label) => label.textContent),
  ];
  return SECRET_WORDS.test(
    names
      .join(' ')
      .replace(/([a-z])([A-Z])/g, '$1 $2')
      .replace(/[_-]/g, ' '),
  );
}

/** The length and the Luhn check digit of a payment card. */
function isCardNumber(value: string): boolean {
  const digits = value.replace(/[\s-]/g, '');
  if (!/^[2-6]\d{13,18}$/.test(digits)) return false;
  const weighted = [...digits].reverse().map((digit, place) => Number(digit) * (place % 2 ? 2 : 1));
  return weighted.reduce((sum, n) => sum + (n > 9 ? n - 9 : n), 0) % 10 === 0;
}
