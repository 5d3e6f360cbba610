import { defineUnlistedScript } from 'wxt/utils/define-unlisted-script';
import { serveLists } from '@/page/tables/serve';
import type { ListWorld } from '@/schema/tables/page-tables';

export default defineUnlistedScript(() => {
  (globalThis as ListWorld).sidehandLists ??= serveLists();
});
