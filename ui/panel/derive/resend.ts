import { pageOf } from '@/lib/fragment';
import { t } from '@/lib/words';
import { siteOf } from '@/permissions/sites';
import type { CommandOf } from '@/schema/commands';
import type { Attachment, EntryOf } from '@/schema/journal/entries';
import type { Tab } from '@/schema/policy';
import { pagesRead, parseSlashCommand } from '@/schema/slash-commands';

interface Tabs {
  open: Tab[];
  current?: Tab;
}

/** A tab's id alone proves nothing: the user may have gone elsewhere in it, and a restart gives it to another. */
function tabThat({ open, current }: Tabs, id: number, fits: (tab: Tab) => boolean): Tab | undefined {
  const fitting = open.filter(fits);
  return fitting.find((tab) => tab.id === id) ?? fitting.find((tab) => tab.id === current?.id);
}

function stillAttached(attachment: Attachment, tabs: Tabs): Attachment {
  if (attachment.kind !== 'tab') return attachment;
  const { id, url, title } = attachment.tab;
  const showsIt = (tab: Tab): boolean => pageOf(tab.url) === pageOf(url);
  const tab = tabThat(tabs, id, showsIt) ?? tabs.open.find(showsIt);
  if (tab) return { kind: 'tab', tab };
  throw new Error(
    t('“{title}” is no longer open. Open {url} again, or choose Edit and remove it.', { title: title || url, url }),
  );
}

/** The tab that "/summarize" attached by itself is not meant once the edited `text` names something else. */
export function attachmentsAfterEdit(user: EntryOf<'user'>, text: string): Attachment[] {
  const isReplaced = pagesRead(user.text, []).current && parseSlashCommand(text) && !pagesRead(text, []).current;
  return user.attachments.filter((each) => !(isReplaced && each.kind === 'tab' && each.tab.id === user.tab?.id));
}

/**
 * The command that sends `user` again, on a branch of its own. "This page" is a tab on the site that it meant then,
 * and no tab if that has gone. If the tab shows another page by now, the run asks before it uses it.
 */
export function resendCommand(user: EntryOf<'user'>, tabs: Tabs): CommandOf<'send'> {
  const { id, chatId, text, tab, format, forceTool, call } = user;
  return {
    type: 'send',
    replaces: id,
    chatId,
    text,
    attachments: user.attachments.map((attachment) => stillAttached(attachment, tabs)),
    tab: tab?.site ? tabThat(tabs, tab.id, ({ url }) => siteOf(url) === tab.site) : tabs.current,
    format,
    forceTool,
    call,
  };
}
