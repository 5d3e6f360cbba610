import { ToolError } from '@/schema/tool-error';

export type Key = Required<
  Pick<KeyboardEventInit, 'key' | 'code' | 'keyCode' | 'shiftKey' | 'ctrlKey' | 'altKey' | 'metaKey'>
>;

const MOVING = {
  Tab: 9,
  Escape: 27,
  PageUp: 33,
  PageDown: 34,
  End: 35,
  Home: 36,
  ArrowLeft: 37,
  ArrowUp: 38,
  ArrowRight: 39,
  ArrowDown: 40,
};
const FUNCTION_KEYS = Object.fromEntries(Array.from({ length: 24 }, (_, index) => [`F${index + 1}`, 112 + index]));
const NAMED = { ...MOVING, Backspace: 8, Enter: 13, Space: 32, Insert: 45, Delete: 46, ContextMenu: 93 };
const OTHERS = { Shift: 16, Control: 17, Alt: 18, Pause: 19, CapsLock: 20, PrintScreen: 44, Meta: 91 };
const CODES: Record<string, number> = { ...NAMED, ...OTHERS, ...FUNCTION_KEYS };
const ALIASES = new Map(
  Object.entries({
    return: 'enter',
    esc: 'escape',
    del: 'delete',
    ins: 'insert',
    pgup: 'pageup',
    pgdn: 'pagedown',
    ctrl: 'control',
    spacebar: 'space',
    '': 'space',
  }),
);
/** The signs of a US keyboard, which is what pages test for. */
const SIGNS: Record<string, [code: string, keyCode: number]> = {
  ';': ['Semicolon', 186],
  '=': ['Equal', 187],
  '+': ['Equal', 187],
  ',': ['Comma', 188],
  '-': ['Minus', 189],
  '.': ['Period', 190],
  '/': ['Slash', 191],
  '?': ['Slash', 191],
  '`': ['Backquote', 192],
  '[': ['BracketLeft', 219],
  '\\': ['Backslash', 220],
  ']': ['BracketRight', 221],
  "'": ['Quote', 222],
};

/** A key as people write it: "Enter", "shift+tab", "Down", "a". */
export function parseKey(written: string): Key {
  const [, held = '', last = ''] =
    written.match(/^((?:(?:shift|ctrl|control|alt|option|meta|cmd|command) ?\+ ?)*)(.+)$/is) ?? [];
  const bare = last.toLowerCase().replace(/[ _]/g, '');
  const lower = last === '_' || last === '' ? last : (ALIASES.get(bare) ?? bare);
  const name = Object.keys(CODES).find((each) => [lower, `arrow${lower}`].includes(each.toLowerCase()));
  if (!name && !/^\P{C}$/u.test(last)) {
    const message = `There is no such key. Give one character, F1 to F24, or one of ${Object.keys(NAMED).join(', ')}.`;
    throw new ToolError('invalid_arguments', message);
  }
  const upper = last.toUpperCase();
  const plain = /^[A-Z\d]$/.test(upper);
  return {
    key: name === 'Space' ? ' ' : (name ?? last),
    code: name ?? (plain ? `${/\d/.test(last) ? 'Digit' : 'Key'}${upper}` : (SIGNS[last]?.[0] ?? '')),
    keyCode: name ? (CODES[name] ?? 0) : plain ? upper.charCodeAt(0) : (SIGNS[last]?.[1] ?? 0),
    shiftKey: /shift/i.test(held),
    ctrlKey: /ctrl|control/i.test(held),
    altKey: /alt|option/i.test(held),
    metaKey: /meta|cmd|command/i.test(held),
  };
}

export const isForMoving = ({ key, ctrlKey, altKey, metaKey }: Key): boolean =>
  Object.hasOwn(MOVING, key) && !ctrlKey && !altKey && !metaKey;

/** Returns whether the page left the key to the browser. */
export function keyEvent(element: Element, type: 'keydown' | 'keypress' | 'keyup', key: Key): boolean {
  const charCode = type === 'keypress' ? (key.key === 'Enter' ? 13 : key.key.charCodeAt(0)) : 0;
  const keyCode = charCode || key.keyCode;
  const init = { ...key, keyCode, charCode, which: keyCode, bubbles: true, cancelable: true, composed: true };
  return element.dispatchEvent(new KeyboardEvent(type, init));
}
