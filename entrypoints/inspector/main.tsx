import '@/ui/theme.css';
import { render } from 'preact';
import { createHost } from '@/platform/host';
import { LANGUAGE, t } from '@/schema/words';
import { Inspector } from '@/ui/inspector/inspector';

document.documentElement.lang = LANGUAGE;
document.title = t('Sidehand inspector');
render(<Inspector host={createHost()} />, document.body);
