import type { SavedModel } from './model';

/** What a set-up's key is filed under. With the address in it, no change to the set-up's row can send it elsewhere. */
export const modelKeyName = ({ id, baseUrl }: Pick<SavedModel, 'id' | 'baseUrl'>): string => `model ${id} ${baseUrl}`;

export const modelName = ({ model, number }: SavedModel): string => (number ? `${model} #${number}` : model);
