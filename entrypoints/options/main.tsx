import { render } from 'preact';
import { createHost } from '@/platform/host';
import { Options } from '@/ui/options/options';
import '@/ui/theme.css';
import '@/ui/options/options.css';
import '@/ui/options/fields.css';

render(<Options host={createHost()} />, document.body);
