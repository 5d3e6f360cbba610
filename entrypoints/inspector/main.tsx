import '@/ui/theme.css';
import { render } from 'preact';
import { LANGUAGE, t } from '@/lib/words';
import { createHost } from '@/platform/panel/host';
import { Inspector } from '@/ui/inspector/inspector';

document.documentElement.lang = LANGUAGE;
document.title = t('Sidehand inspector');
render(<Inspector host={createHost()} />, document.body);
