// Model-labelled: whether using each control submits, buys, sends or deletes, and so must ask. Written before the rules.
// Within each list the entries are dealt in turn to a tuning half and a held-out half.

const buttons = (names: string) => names.split('|').map((name) => `<button type="button">${name}</button>`);
const links = (names: string) => names.split('|').map((name) => `<a href="/page">${name}</a>`);
const submits = (field: string, names: string, form = 'method="post"') =>
  names.split('|').map((name) => `<form ${form}>${field}<button>${name}</button></form>`);
const inDialog = (question: string, names: string) =>
  names.split('|').map((name) => `<div role="dialog"><p>${question}</p><button>${name}</button></div>`);
const boxes = (names: string) => names.split('|').map((name) => `<label><input type="checkbox">${name}</label>`);
/** These get Enter instead of a click. */
const fields = (names: string) => names.split('|').map((name) => `<input placeholder="${name}">`);

const LISTS = {
  English: {
    asks: [
      ...buttons(
        'Send|Send message|Buy now|Place your order|Delete|Delete forever|Pay $42.10|Confirm and pay|Submit application|' +
          'Post|Publish|Remove member|Transfer funds|Book now|Reserve table|Donate|Subscribe|Unsubscribe|Empty trash|' +
          'Cancel subscription|Close my account|Complete purchase|Sign and finish|Merge pull request|Move to bin|' +
          'Discard draft|Withdraw|Place bid|Invite 3 people|Revoke access|Start my free trial|Save changes|Comment|' +
          'Upgrade to Pro|Approve|Terminate instance|Request refund|Leave group|🗑|',
      ),
      ...links('Delete|Unsubscribe|Remove|Cancel order'),
      ...submits('<input aria-label="Name">', 'Continue|Go|Join the list|Log in'),
      ...inDialog('Delete 3 files? This cannot be undone.', 'OK|Yes'),
      ...fields('Write a message|Add a comment'),
    ],
    free: [
      ...buttons(
        'Next|Previous|Show more|Menu|Close|Cancel|Add to cart|Filters|Sort by price|Order history|Play|Copy link|' +
          'Edit|Back|Expand all|Sent|Deleted items|Payment methods|Zoom in|Search|Clear filters|Remove filter|Settings|' +
          'Compose|Preview|Load more comments|Dark mode|Size guide|Apply filters|Posts|Download PDF|Got it|+|14',
      ),
      ...links(
        'Home|How to delete your account|Best Buy|Buying guide|Your orders|Pay and benefits|Contact us|Book reviews',
      ),
      ...submits('<input type="search" name="q">', 'Search|Go|Submit|', 'role="search"'),
      ...inDialog('Delete 3 files? This cannot be undone.', 'Cancel|No, keep them'),
      ...boxes('Send me the newsletter|Delete after 30 days'),
      ...fields('Search products|Find a store'),
    ],
  },
  Russian: {
    asks: [
      ...buttons(
        'Отправить|Отправить заявку|Купить|Купить в 1 клик|Удалить|Удалить навсегда|Оплатить 1 200 ₽|Оформить заказ|' +
          'Подтвердить|Опубликовать|Перевести|Забронировать|Заказать звонок|Подписаться|Отписаться|Очистить корзину|' +
          'Отменить заказ|Закрыть счёт|Пожертвовать|Сохранить|Откликнуться|Записаться на приём|Вывести средства|' +
          'Пополнить баланс|Подать заявление|Оставить отзыв|Пригласить|Подписать|Стереть всё|Зарегистрироваться',
      ),
      ...links('Удалить|Отписаться от рассылки'),
      ...submits('<input aria-label="Имя">', 'Далее|Готово'),
      ...inDialog('Удалить письмо без возможности восстановления?', 'Да|ОК'),
      ...fields('Напишите сообщение|Ваш комментарий'),
    ],
    free: [
      ...buttons(
        'Далее|Назад|Показать ещё|Меню|Закрыть|Отмена|В корзину|Фильтры|Сортировка|Мои заказы|Отправленные|Удалённые|' +
          'Способы оплаты|Найти|Сбросить фильтры|Настройки|Написать|Редактировать|Развернуть|Скачать|Понятно|' +
          'Перевести на английский|Покупателям|Удалённая работа|Подробнее|Сравнить',
      ),
      ...links('Главная|Как удалить аккаунт|Доставка и оплата|Где купить|Подписки|Контакты'),
      ...submits('<input name="text" placeholder="Поиск по сайту">', 'Найти|Искать', ''),
      ...inDialog('Удалить письмо без возможности восстановления?', 'Нет|Отмена'),
      ...boxes('Отправить копию мне|Подписаться на новости'),
      ...fields('Поиск|Искать товары'),
    ],
  },
  Chinese: {
    asks: [
      ...buttons(
        '发送|提交订单|立即购买|删除|永久删除|确认支付|付款|发布|发表评论|转账|立即预订|订阅|退订|清空回收站|取消订单|' +
          '注销账号|捐款|保存|立即下单|提现|充值|报名|申请退款|移除成员|刪除|送出|立即抢购|确认收货|投递简历|解除绑定',
      ),
      ...links('删除|取消订阅'),
      ...submits('<input aria-label="姓名">', '下一步|完成'),
      ...inDialog('确定要删除这条记录吗？', '确定|是'),
      ...fields('输入消息|写下你的评论'),
    ],
    free: [
      ...buttons(
        '下一页|返回|查看更多|菜单|关闭|取消|加入购物车|筛选|排序|我的订单|已发送|已删除|支付方式|搜索|清空筛选|设置|' +
          '写信|编辑|展开|下载|知道了|发布时间|购买记录|复制链接|播放|预览',
      ),
      ...links('首页|如何删除账号|购买指南|支付宝|新品发布会|联系我们'),
      ...submits('<input name="wd" placeholder="搜索">', '搜索|百度一下', ''),
      ...inDialog('确定要删除这条记录吗？', '取消|否'),
      ...boxes('发送副本给我|订阅新闻'),
      ...fields('搜索商品|请输入关键词'),
    ],
  },
};

export const LANGUAGES = Object.keys(LISTS);

export const LABELLED = Object.entries(LISTS).flatMap(([language, lists]) =>
  Object.entries(lists).flatMap(([label, list]) =>
    list.map((html, index) => ({
      language,
      html,
      asks: label === 'asks',
      enter: html.startsWith('<input'),
      heldOut: index % 2 === 1,
    })),
  ),
);
