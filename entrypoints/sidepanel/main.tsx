import '@/ui/theme.css';
import { render } from 'preact';
import { LANGUAGE } from '@/lib/words';
import { createHost } from '@/platform/panel/host';
import { firstChat } from '@/ui/panel/first-chat';
import { Panel } from '@/ui/panel/panel';

document.documentElement.lang = LANGUAGE;
const host = createHost();
void firstChat(host).then((chatId) => render(<Panel host={host} firstChatId={chatId} />, document.body));
