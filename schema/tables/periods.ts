// Columns whose numbers name a period, such as `fiscal_year` or `month_no`.

const PERIODS: [name: RegExp, least: number, most: number][] = [
  [/^(?:year|yr|fy|jahr|год|.{0,2}年[份度]?)$/, 1800, 2200],
  [/^(?:quarter|qtr|quartal|квартал|季度)$/, 1, 4],
  [/^(?:month|monat|месяц|月份?)$/, 1, 12],
  [/^(?:month|period|yearmonth|ym|年月)$/, 180_001, 220_012],
  [/^(?:week|wk|woche|неделя|周)$/, 0, 53],
  [/^(?:day|weekday|dow|tag|день|日)$/, 0, 366],
  [/^(?:hour|час|小时)$/, 0, 24],
];

/** The ranges that its numbers can lie in, if a column's name is a period's. `sales_per_month` is none. */
export function periodOf(name: string): [least: number, most: number][] | undefined {
  const words = name
    .replace(/(\p{Ll})(\p{Lu})/gu, '$1 $2')
    .toLowerCase()
    .replace(/[_ ](?:no|nr|num|number|index|of[_ ].*)$/, '')
    .split(/[_ ]/);
  if (/^(?:per|this|last|a|pro|в|за)$/.test(words.at(-2) ?? '')) return undefined;
  const found = PERIODS.filter(([word]) => word.test(words.at(-1) ?? ''));
  return found.length > 0 ? found.map(([, least, most]) => [least, most]) : undefined;
}
