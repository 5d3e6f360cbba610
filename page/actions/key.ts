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
const CODES: Record<string, number> = { ...MOVING, Backspace: 8, Enter: 13, Space: 32, Delete: 46 };
const ALIASES: Record<string, string> = { return: 'enter', esc: 'escape', del: 'delete', ' ': 'space' };

/** A key as people write it: "Enter", "shift+tab", "Down", "a". */
export function parseKey(written: string): Key {
  const [, held = '', last = ''] =
    written.match(/^((?:(?:shift|ctrl|control|alt|option|meta|cmd|command) ?\+ ?)*)(.+)$/is) ?? [];
  const lower = ALIASES[last.toLowerCase()] ?? last.toLowerCase();
  const name = Object.keys(CODES).find((each) => [lower, `arrow${lower}`].includes(each.toLowerCase()));
  if (!name && !/^\P{C}$/u.test(last)) {
    const message = `There is no such key. Give one character, or one of ${Object.keys(CODES).join(', ')}.`;
    throw new ToolError('invalid_arguments', message);
  }
  const upper = last.toUpperCase();
  const plain = /^[A-Z\d]$/.test(upper);
  return {
    key: name === 'Space' ? ' ' : (name ?? last),
    code: name ?? (plain ? `${/\d/.test(last) ? 'Digit' : 'Key'}${upper}` : ''),
    keyCode: name ? (CODES[name] ?? 0) : plain ? upper.charCodeAt(0) : 0,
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
