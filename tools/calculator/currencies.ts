import { eitherOr } from './refusals';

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

/** ISO 4217. Browsers' own lists differ from each other. */
const CODES = new Set(
  `AED AFN ALL AMD ANG AOA ARS AUD AWG AZN BAM BBD BDT BGN BHD BIF BMD BND BOB BRL BSD BTN BWP BYN BZD CAD CDF CHF CLP
  CNH CNY COP CRC CUP CVE CZK DJF DKK DOP DZD EGP ERN ETB EUR FJD FKP GBP GEL GHS GIP GMD GNF GTQ GYD HKD HNL HTG HUF
  IDR ILS INR IQD IRR ISK JMD JOD JPY KES KGS KHR KMF KPW KRW KWD KYD KZT LAK LBP LKR LRD LSL LYD MAD MDL MGA MKD MMK
  MNT MOP MRU MUR MVR MWK MXN MYR MZN NAD NGN NIO NOK NPR NZD OMR PAB PEN PGK PHP PKR PLN PYG QAR RON RSD RUB RWF SAR
  SBD SCR SDG SEK SGD SHP SLE SOS SRD SSP STN SVC SYP SZL THB TJS TMT TND TOP TRY TTD TWD TZS UAH UGX USD UYU UZS VES
  VND VUV WST XAF XAG XAU XCD XCG XDR XOF XPF YER ZAR ZMW ZWG`.split(/\s+/),
);

export const isCurrencyCode = (name: string): boolean => CODES.has(name);

/** The ISO code for a code in any case, a sign or a common name. */
export function findCurrency(name: string): string | undefined {
  if (name === '¥') throw eitherOr(name, 'JPY', 'CNY');
  return BY_NAME.get(name.toLowerCase()) ?? (isCurrencyCode(name.toUpperCase()) ? name.toUpperCase() : undefined);
}
