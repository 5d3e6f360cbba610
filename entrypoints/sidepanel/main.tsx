import '@/ui/theme.css';
import { render } from 'preact';
import { createHost } from '@/platform/host';
import { Panel } from '@/ui/panel/panel';

render(<Panel host={createHost()} />, document.body);
