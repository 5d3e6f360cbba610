export const withoutFragment = (address: string): string => address.replace(/#.*/s, '');
