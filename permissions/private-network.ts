export { isPrivateNetwork } from '@/schema/private-network';
