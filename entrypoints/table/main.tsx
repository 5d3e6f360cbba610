import '@/ui/theme.css';
import { render } from 'preact';
import { LANGUAGE } from '@/lib/words';
import { TablePage } from '@/ui/tables/table-page';

document.documentElement.lang = LANGUAGE;
render(<TablePage wanted={new URLSearchParams(location.search)} />, document.body);
