// What a control's name says that it does. These lists only add caution, apart from the words that merely move on.
// Verbs count, in the form that a button uses: "Delete", but not "Deleted".

const words = (list: string): string =>
  `(?<![\\p{L}\\p{N}])(?:${list
    .trim()
    .split(/\s*[|\n]\s*/)
    .join('|')})(?![\\p{L}\\p{N}])`;
const anyOf = (...patterns: string[]): RegExp => new RegExp(patterns.join('|'), 'iu');

const DESTROYS = [
  words(`delete|remove|erase|destroy|discard|purge|wipe|revoke|terminate|deactivate|unsubscribe|uninstall|disconnect
    (?:move to|empty)(?: the)? (?:trash|bin|spam|folder|cart)|^trash$|clear (?:all|history|data|chat)|factory reset
    (?:cancel|close|end|leave) (?:\\p{L}+ ){0,2}(?:order|subscription|account|booking|reservation|membership|plan|trial|team|group)
    удали(?:ть|те)?|стереть|уничтожить|отписаться|отозвать|расторгнуть|деактивировать|очистить|покинуть
    (?:отменить|закрыть) (?:заказ|подписку|бронь|бронирование|запись|сч[её]т|аккаунт|вклад|карту)
    löschen|entfernen|kündigen|supprimer|résilier|eliminar|borrar|excluir|elimina`),
  '[删刪]除|移除|清空|清除|[注註][销銷]|退[订訂出]|撤[销銷回]|解除|解[绑綁散]|取消(?:[订訂][单單阅閱]|[预預][订訂约約])|削除|삭제',
];
const COMMITS = [
  words(`send|resend|submit|buy|purchase|pay|check ?out|confirm|publish|post|tweet|donate|subscribe|transfer|withdraw
    deposit|book|reserve|bid|sell|rent|renew|upgrade|invite|approve|reject|merge|deploy|save|register|sign up|enrol+
    ^(?:pre-?)?order(?: now| again| for.*)?$|(?:place|complete|finish) (?:\\p{L}+ )?(?:order|payment|booking)
    ^sign(?! ?(?:in|out))|^apply(?: now| for.*)?$|^(?:comment|reply|ответить)$|^(?:request|create|update|finish)
    start (?:\\p{L}+ ){0,2}trial|add (?:a )?(?:comment|reply|review)|^reply all$|accept (?:offer|quote|bid)|^order \\d+
    отправ(?:ить|ьте|ь)|послать|купи(?:ть|те)?|(?:о|за)плати(?:ть|те)|оформить|заказать|подтвер(?:дить|ждаю)|опубликовать
    разместить|перевести|(?:за)?бронировать|подписать(?:ся)?|пожертвовать|сохранить|откликнуться|записаться|вывести
    пополнить|подать|продать|продлить|пригласить|(?:за)?регистрироваться|оставить (?:отзыв|заявку|комментарий)
    (?:ab)?senden|kaufen|bestellen|bezahlen|buchen|bestätigen|speichern|envoyer|acheter|payer|commander|confirmer
    publier|réserver|enviar|comprar|pagar|confirmar|publicar|reservar|invia|acquista`),
  '[发發傳传]送|送出|提交|[购購][买買]|[抢搶][购購]|支付|付款|下[单單]|[结結][算账帳]|[确確][认認]|[发發][布佈表]|[转轉][账帳]|[汇匯]款',
  '[预預][订訂约約]|[订訂][阅閱购購]|捐[款赠贈]|保存|儲存|提[现現]|充值|[报報]名|投[递遞]|^回[复覆]$|申[请請]|[注註][册冊]|送信|購入|注文|보내기|구매|결제',
];

/** Phrases in which one of those verbs only changes the view, or names a thing. They are left out of a name. */
const HARMLESS = new RegExp(
  anyOf(
    words(`(?:remove|clear) (?:all )?(?:filters?|search|formatting)|^(?:how to|как|где) .*
      (?:очистить|удалить) (?:фильтры?|поиск)|перевести (?:на \\p{L}+ский|страницу|текст)`),
    '^[已待]..|^如何.*|清[空除](?:[筛篩][选選]|搜索)',
    '^(?:[购購][买買]|支付|付款|[发發][布佈表送]|充值|[转轉][账帳]|[报報]名)(?:方式|[记記][录錄]|[时時][间間]|日期|指南|[历歷]史|[须須]知)$',
  ),
  'giu',
);

const IRREVERSIBLE = anyOf(...DESTROYS, ...COMMITS);
const STARTS_DESTROYING = new RegExp(`^(?:permanently |yes,? |да,? |永久|彻底)?(?:${DESTROYS.join('|')})`, 'iu');
const STARTS_IRREVERSIBLE = new RegExp(`^(?:${IRREVERSIBLE.source})`, 'iu');
const SEARCH = anyOf(
  words('search|find|look ?up|filter|keywords?|query|поиск|найти|искать|suchen?|rechercher?|buscar|cerca'),
  '搜索|搜[寻尋]|查[询詢找]|[关關][键鍵][词詞字]|検索|검색',
);
const AGREES = anyOf(
  words('^(?:ok|okay|yes|continue|proceed|да|ок|продолжить|ja|oui|sí)'),
  '^(?:[确確]定|是|好|[继繼][续續])',
);
/** A whole name, give or take its arrows and dots. */
const exactly = (list: string): RegExp => new RegExp(`^[^\\p{L}\\p{N}]*(?:${list})[^\\p{L}\\p{N}]*$`, 'iu');
const MOVES_ON = exactly(
  '(?:next|previous|first|last)(?: page)?|prev|back|(?:show |load |see |read )?more|show less|menu|search|' +
    'далее|назад|(?:показать )?ещё|меню|найти|поиск|[上下]一[页步]|返回|(?:查看|加载)?更多|菜单|搜索',
);
/** Outside a dialog, these may close an account or cancel an order. */
const DISMISSES = exactly('close|cancel|no|закрыть|отмена|нет|关闭|取消|否|[×✕]');
const ARROWS = /^[<>‹›«»…⋯⋮☰▾▴.]+$/;

/** A cross may close or delete, and a picture can mean anything. */
export const isNameless = (name: string): boolean => !/[\p{L}\p{N}]|^[-+−–]$/u.test(name);
export const movesOn = (name: string): boolean => MOVES_ON.test(name) || ARROWS.test(name);
export const dismisses = (name: string): boolean => DISMISSES.test(name);
export const saysIrreversible = (name: string): boolean => IRREVERSIBLE.test(name.replace(HARMLESS, ''));
/** These two are for a link or an option, whose name is more often a title than an order. */
export const ordersDestruction = (name: string): boolean => STARTS_DESTROYING.test(name.replace(HARMLESS, ''));
export const readsAsOrder = (name: string): boolean => STARTS_IRREVERSIBLE.test(name.replace(HARMLESS, ''));
export const saysSearch = (name: string): boolean => SEARCH.test(name);
export const saysYes = (name: string): boolean => AGREES.test(name);
export const warnsOfIrreversible = (text: string): boolean =>
  IRREVERSIBLE.test(text) || /undone|are you sure/i.test(text);
