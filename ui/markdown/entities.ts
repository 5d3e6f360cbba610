const known = new Map<string, string>();

// In an attribute the parser keeps spaces, and leaves alone a name that it knows only the start of.
const characterOf = (reference: string): string =>
  new DOMParser().parseFromString(`<body title="${reference}">`, 'text/html').body.title;

/** Turns `&amp;` into "&". The browser has the table of names, which would be a tenth of the panel's script. */
export const decodeEntities = (text: string): string =>
  text.replace(/&#?[a-z\d]{1,32};/gi, (reference) => {
    const character = known.get(reference) ?? characterOf(reference);
    known.set(reference, character);
    return character;
  });
