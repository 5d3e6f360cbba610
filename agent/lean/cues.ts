// What a message calls for, by its signs and words. The smallest models call whatever tool they are shown and cannot
// sort messages themselves, so code must guess. A guess only offers a tool: the model calls it, and the policy decides.
import { fold } from '@/lib/fold';

/** English, Russian and Chinese. "*" stands for any ending, "_" for a space. */
const WORDS = {
  weather: `weather forecast* temperature* rain rains raining rainy snow snowing sunny wind windy humid* umbrella
    how_warm how_cold how_hot is_it_warm is_it_cold is_it_hot degrees_in
    погод* прогноз* температур* дожд* снег* ветер ветр* влажн* зонт* тепло холодно жарко градусов
    天气 气温 温度 预报 下雨 下雪 湿度 风速 多少度 几度 带伞 冷吗 热吗 多热 多冷`,
  fahrenheit: 'fahrenheit °f фаренгейт* 华氏',
  ahead: `forecast* today tonight tomorrow will later morning afternoon evening high low rain* snow* umbrella *day *days
    прогноз* сегодня завтра будет вечер* утр* ноч* дожд* снег* зонт* 预报 今天 今晚 明天 后天 会 下雨 下雪 伞`,
  week: 'week weekend недел* выходн* 周 星期',
  sum: `calculat* compute work_out times plus minus multipl* divide* split sum total average percent* per_cent square*
    cube* root power factorial tip interest discount
    посчита* вычисл* умнож* раздел* подел* плюс минус сумм* процент* корень степен* квадрат* скидк*
    计算 算 乘 除 加 减 百分之 平方 立方 次方 折`,
  convert: `convert* exchange dollar* euro euros pound* yen yuan rouble* ruble* franc* rupee* peso* mile* km kilomet* metre*
    meter* cm centimet* feet foot inch* yard* kg kilo* gram* ounce* litre* liter* gallon* celsius fahrenheit
    переведи_в курс* доллар* евро фунт* иен* юан* рубл* франк* миль милях мили км километр* метр* сантиметр* фут* дюйм* кг
    килограмм* грамм* унци* литр* галлон*
    换算 兑换 汇率 美元 欧元 英镑 日元 人民币 卢布 英里 公里 千米 厘米 英尺 英寸 公斤 千克 磅 盎司 加仑`,
  search: `search* look_up find google web online internet news latest newest recent* who_won
    найди* поищи* поиск* интернет* в_сети новост* последн*
    搜索 搜 上网 网上 新闻 最新`,
  recent: `last current* now today yesterday nowadays this_year сейчас сегодня вчера текущ* 现在 目前 今天 昨天 今年`,
  site: 'page site website tab страниц* сайт* вкладк* 本页 页面 网页 网站',
  page: 'this these here article эта это этот этой этом этого эту эти здесь тут стать* 这 此 文章',
  whole: 'summar* overview gist translat* tldr tl;dr кратко перескаж* резюм* переведи* 总结 概括 摘要 翻译',
  tabs: `tabs another_tab other_tab вкладки вкладках вкладок друг*_вкладк* 标签页`,
  table: `table tables spreadsheet* csv database row rows таблиц* базе строк* 表格 表中 表里 我的表 数据库`,
  figure: `how_many count total* sum* average* mean most least highest lowest largest smallest biggest cheapest top each
    per maximum minimum than all
    сколько_всего количеств* числ* итог* общ* сумм* средн* сам* максим* миним* больше меньше кажд* все всех
    总 合计 平均 最 多少个 多少条 多少笔 几个 每 所有`,
  mail: 'e-mail email mail draft письм* черновик* 邮件',
  remember:
    'remember don’t_forget do_not_forget memori* keep_in_mind from_now_on запомни* не_забудь* впредь 记住 记下 别忘',
  goesOn: 'what_about how_about it its they them there он она оно они его ее их там 呢 它',
};

/** These count only as a clause's first word: “book a table” is an order, and “my book” is not. */
const VERBS = {
  open: 'open go_to take_me_to visit откро* перейд* зайди* 打开 访问',
  click: `click* press tick untick add put buy order book subscribe submit send sign
    нажми* кликни* отметь* добав* полож* купи* закажи* подпиш* отправ*
    点击 按 勾选 加入 放 购买 订阅 提交 发送`,
  type: 'type fill enter select choose set введи* заполни* впиши* выбери* 输入 填 选择',
  add: 'add append insert put добав* внеси* 添加 增加 新增 加入 加一',
  delete: 'delete remove удали* убери* 删除 删掉 移除',
};

const SIGNS = {
  address: /(?:https?:\/\/|www\.)\S|(?<![\w@.-])[\w-]+(?:\.[\w-]+)*(?:\.[a-z]{2,}\/|\.(?:com|org|net)\b)/i,
  mail: /\S@[\w-]+\.\w/,
  number: /\d/,
  question:
    /[?？]|^\s*(?:wh[aeioy]|how|tell|(?:is|are|does|do|can)\s|что|как|где|когда|кто|сколько|почему)|什么|多少|怎么|哪|吗/i,
  goesOn: /^\s*(?:(?:and|also|then|now|а|и|ещё|еще|теперь)[\s,]|那|再)/i,
  /** Not a question, or one that only asks a favour. */
  order: /^[^?？]*$|^\s*(?:can|could|would|will) you\b|please|пожалуйста|можешь|请|帮我/i,
  sum: /\d\s*[+*×÷^]\s*[\d(]|\d\s+[-/x]\s+\d|\d\s*%|√/,
  convert: /\p{Sc}|\b[A-Z]{3} (?:to|in|в) [A-Z]{3}\b/u,
};

export type Cue = keyof typeof WORDS | keyof typeof VERBS | keyof typeof SIGNS;

const LETTER = '[\\p{sc=Latin}\\p{sc=Cyrillic}]';

const CLAUSE_START =
  '(?<=(?:^|[.,;:!?\\n]| and| then| и)\\s{0,3}(?:(?:(?:can|could|would|will) you|please|now|also|just|пожалуйста|теперь) ){0,3})';

function patternOf(words: string, start = `(?<!${LETTER})`): RegExp {
  const forms = fold(words)
    .split(/\s+/)
    .map((word) => word.replaceAll('_', ' ').replaceAll('*', `${LETTER}*`));
  const unspaced = forms.filter((form) => /\p{sc=Han}/u.test(form));
  const spaced = forms.filter((form) => !unspaced.includes(form));
  return new RegExp([`${start}(?:${spaced.join('|')})(?!${LETTER})`, ...unspaced].join('|'), 'u');
}

let patterns: [string, RegExp][] | undefined;

export function cuesIn(text: string): Set<Cue> {
  patterns ??= [
    ...Object.entries(WORDS).map(([cue, words]): [string, RegExp] => [cue, patternOf(words)]),
    ...Object.entries(VERBS).map(([cue, words]): [string, RegExp] => [cue, patternOf(words, CLAUSE_START)]),
  ];
  // The words inside an address say nothing of what is wanted.
  const prose = text.replace(/(?:https?:\/\/|www\.)[!-~]+|[!-~]{1,64}@[!-~]+/g, ' ');
  const folded = fold(prose);
  const found = [
    ...patterns.filter(([, pattern]) => pattern.test(folded)),
    ...Object.entries(SIGNS).filter(([cue, sign]) => sign.test(cue === 'address' || cue === 'mail' ? text : prose)),
  ];
  return new Set(found.map(([cue]) => cue as Cue));
}
