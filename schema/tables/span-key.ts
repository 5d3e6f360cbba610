export const spanKey = (key: string): string => `${key} rows`;
