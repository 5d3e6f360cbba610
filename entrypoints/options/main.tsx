import { render } from 'preact';
import { LANGUAGE, t } from '@/lib/words';
import { createHost } from '@/platform/panel/host';
import { Options } from '@/ui/options/options';
import '@/ui/theme.css';
import '@/ui/options/options.css';
import '@/ui/options/cards.css';
import '@/ui/options/notices.css';
import '@/ui/options/fields.css';

document.documentElement.lang = LANGUAGE;
document.title = t('Sidehand settings');
render(<Options host={createHost()} />, document.body);
