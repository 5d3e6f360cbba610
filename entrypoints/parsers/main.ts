import { serveDevice } from '@/device/serve';
import { serveParsers } from '@/parsers/serve';
import { DEVICE_CHANNEL } from '@/schema/device';
import { PARSER_CHANNEL } from '@/schema/reading/parsing';
import { FIT_CHANNEL, IMPORT_CHANNEL, SQL_CHANNEL } from '@/schema/tables/jobs';
import { serveFitting } from '@/tables/serve-fitting';
import { serveImports } from '@/tables/serve-imports';
import { serveSql } from '@/tables/sql/serve';
import SqlWorker from './sql-worker?worker';

serveParsers(new BroadcastChannel(PARSER_CHANNEL));
serveSql(new BroadcastChannel(SQL_CHANNEL), () => new SqlWorker());
serveFitting(new BroadcastChannel(FIT_CHANNEL), () => new Worker('/import-table.js'));
serveImports(new BroadcastChannel(IMPORT_CHANNEL), () => new Worker('/import-table.js'));
serveDevice(new BroadcastChannel(DEVICE_CHANNEL));
