import { ambiguous } from './refusals';

const NAMES: Record<string, string> = {
  USD: '$ us$ dollar dollars доллар доллара долларов 美元',
  EUR: '€ euro euros евро 欧元',
  GBP: '£ sterling 英镑',
  RUB: '₽ ruble rubles rouble roubles руб рубль рубля рублей 卢布',
  CNY: 'cn¥ rmb yuan юань юаня юаней 元 人民币',
  JPY: 'jp¥ yen 円 日元',
  INR: '₹ rupee rupees',
  KRW: '₩ won',
  UAH: '₴ грн',
  TRY: '₺',
  ILS: '₪',
  KZT: '₸',
  VND: '₫',
  THB: '฿ baht',
  PHP: '₱',
  PLN: 'zł',
  CAD: 'c$ ca$',
  AUD: 'a$ au$',
  NZD: 'nz$',
  HKD: 'hk$',
  SGD: 's$',
  MXN: 'mx$',
  BRL: 'r$',
};

const BY_NAME = new Map(Object.entries(NAMES).flatMap(([code, names]) => names.split(' ').map((name) => [name, code])));
let isoCodes: Set<string> | undefined;

export function isCurrencyCode(name: string): boolean {
  isoCodes ??= new Set(Intl.supportedValuesOf('currency'));
  return isoCodes.has(name);
}

/** The ISO code for a code in any case, a sign or a common name. */
export function findCurrency(name: string): string | undefined {
  if (name === '¥') throw ambiguous(name, 'JPY or CNY');
  return BY_NAME.get(name.toLowerCase()) ?? (isCurrencyCode(name.toUpperCase()) ? name.toUpperCase() : undefined);
}
