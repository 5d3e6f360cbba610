import { siteOf } from '@/permissions/sites';
import type { CommandOf } from '@/schema/commands';
import type { Attachment, EntryOf } from '@/schema/entries';
import { withoutFragment } from '@/schema/fragment';
import type { Tab } from '@/schema/policy';
import { t } from '@/schema/words';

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
  const showsIt = (tab: Tab): boolean => withoutFragment(tab.url) === withoutFragment(url);
  const tab = tabThat(tabs, id, showsIt) ?? tabs.open.find(showsIt);
  if (tab) return { kind: 'tab', tab };
  throw new Error(
    t('“{title}” is no longer open. Open {url} again, or choose Edit and remove it.', { title: title || url, url }),
  );
}

/**
 * The command that sends `user` again, on a branch of its own. "This page" still means the site that it meant then,
 * and no page at all if that has gone: never whatever the user is looking at now.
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
