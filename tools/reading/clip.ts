export { clip } from '@/schema/text';
