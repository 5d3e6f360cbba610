import { serveParsers } from '@/page/parsers/serve';
import { serveSql } from '@/page/sql/serve';
import { PARSER_CHANNEL } from '@/schema/reading/parsing';
import { SQL_CHANNEL } from '@/schema/tables/jobs';
import SqlWorker from './sql-worker?worker';

serveParsers(new BroadcastChannel(PARSER_CHANNEL));
serveSql(new BroadcastChannel(SQL_CHANNEL), () => new SqlWorker());
