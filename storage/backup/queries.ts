export { handOver } from './hand-over';
export { makeBackup } from './write';
