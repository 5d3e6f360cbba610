import type { SavedModel } from './model';

/** What a set-up's key is filed under. With the address in it, no change to the set-up's row can send it elsewhere. */
export const modelKeyName = ({ id, baseUrl }: Pick<SavedModel, 'id' | 'baseUrl'>): string => `model ${id} ${baseUrl}`;

/** Each extra header is filed as a key, under this and its name. */
export const headerPrefix = (model: Pick<SavedModel, 'id' | 'baseUrl'>): string => `${modelKeyName(model)} `;

export const modelName = ({ model, number }: SavedModel): string => (number ? `${model} #${number}` : model);
