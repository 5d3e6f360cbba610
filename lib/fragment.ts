export const withoutFragment = (address: string): string => address.replace(/#.*/s, '');

/** What tells one page from another. A plain anchor does not, but many applications keep their route in the fragment. */
export const pageOf = (address: string): string => address.replace(/#[^/=?!]*$/, '');
