import { defineUnlistedScript } from 'wxt/utils/define-unlisted-script';
import { listenForFiles } from '@/page/files/listen';

// It runs among the page's own scripts, where it may leave no name behind.
export default defineUnlistedScript({ globalName: false, main: listenForFiles });
