import type { INSPECTOR_COMMANDS } from '@/schema/inspector';
import type { Handlers } from './handler';

export const INSPECTOR_HANDLERS: Handlers<(typeof INSPECTOR_COMMANDS)[number]['shape']['type']['value']> = {};
