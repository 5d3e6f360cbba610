import { defineUnlistedScript } from 'wxt/utils/define-unlisted-script';
import { readTables } from '@/page/tables/read-tables';

export default defineUnlistedScript(readTables);
