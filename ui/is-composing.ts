/** Some input methods end the composition before its last key arrives, and mark that key only with 229. */
export const isComposing = (event: KeyboardEvent): boolean => event.isComposing || event.keyCode === 229;
