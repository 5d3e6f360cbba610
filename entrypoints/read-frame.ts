import { defineUnlistedScript } from 'wxt/utils/define-unlisted-script';
import { readFrame } from '@/page/read-frame';

export default defineUnlistedScript(readFrame);
