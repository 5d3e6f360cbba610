import { serveParsers } from '@/page/parsers/serve';
import { PARSER_CHANNEL } from '@/schema/parsing';

serveParsers(new BroadcastChannel(PARSER_CHANNEL));
