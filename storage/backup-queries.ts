export { handOver } from './backup/hand-over';
export { makeBackup } from './backup/write';
