import { setTimeout } from 'node:timers/promises';
import type { KeyInput, Page } from 'puppeteer-core';

/** One document, and trusted input to it. Firefox's sidebar is no puppeteer page, so both browsers meet here. */
export interface Surface {
  /** Awaits an expression that gives a string. */
  run(expression: string): Promise<string>;
  click(x: number, y: number): Promise<void>;
  insertText(text: string): Promise<void>;
  /** The modifiers, then the key. */
  press(keys: string[]): Promise<void>;
}

export function pageSurface(page: Page): Surface {
  return {
    run: (expression) => page.evaluate(expression) as Promise<string>,
    click: (x, y) => page.mouse.click(x, y),
    insertText: (text) => page.keyboard.type(text),
    async press(keys) {
      for (const key of keys) await page.keyboard.down(key as KeyInput);
      for (const key of keys.toReversed()) await page.keyboard.up(key as KeyInput);
    },
  };
}

const PATIENCE_MS = 20_000;

/** Waits until `probe` gives something truthy. `what` ends the sentence "Timed out waiting for". */
export async function until<T>(
  what: string | (() => Promise<string>),
  probe: () => T | Promise<T>,
  timeout = PATIENCE_MS,
) {
  const deadline = Date.now() + timeout;
  // Looking too often would take the processor from the browser that is being waited for.
  for (let pause = 25; ; pause = Math.min(150, pause * 1.5)) {
    const found = await probe();
    if (found) return found as NonNullable<Awaited<T>>;
    if (Date.now() > deadline)
      throw new Error(`Timed out waiting for ${typeof what === 'string' ? what : await what()}`);
    await setTimeout(pause);
  }
}

/** Runs in the document: its controls, each with its accessible name. */
function controlsInDocument() {
  const textOf = (node: Node, skip?: Node): string => {
    if (node === skip || (node instanceof Element && node.matches('[aria-hidden=true], [hidden]'))) return '';
    return node instanceof Text ? node.data : [...node.childNodes].map((child) => textOf(child, skip)).join('');
  };
  const selector = 'button, a[href], input, textarea, select, summary, [role], [tabindex]';
  return [...document.querySelectorAll<HTMLInputElement>(selector)]
    .filter((element) => element.type === 'file' || element.checkVisibility({ visibilityProperty: true }))
    .map((element) => {
      const ids = element.getAttribute('aria-labelledby')?.split(' ') ?? [];
      const names = [
        ids.map((id) => document.getElementById(id)?.textContent).join(' '),
        element.getAttribute('aria-label'),
        [...(element.labels ?? [])].map((label) => textOf(label, element)).join(' '),
        element.matches('button, a, summary, [role=button], [role=tab], [role^=menuitem], [role=option]')
          ? textOf(element)
          : '',
        element.title,
      ];
      const group = element.parentElement?.closest('fieldset, [role=radiogroup]')?.getAttribute('aria-label');
      return { element, group, name: names.map((name) => name?.replace(/\s+/g, ' ').trim()).find(Boolean) ?? '' };
    })
    .filter(({ name }) => name);
}

// Where a line breaks is a matter of layout.
const oneLine = (text: string) => text.replace(/\s+/g, ' ');

type Name = string | RegExp;
export type View = ReturnType<typeof view>;

/** Drives a document by accessible names. Where several controls share a name, the last is meant, or "Group: name". */
export function view(surface: Surface) {
  async function run(call: string) {
    // tsx wraps named functions in `__name`, which the document lacks.
    const json = await surface.run(`(async () => {
      const __name = (fn) => fn;
      const controls = ${controlsInDocument};
      return JSON.stringify({ value: await ${call} });
    })()`);
    return JSON.parse(json).value;
  }

  /** Runs a function in the document. Its arguments and result travel as JSON. */
  function evaluate<A extends unknown[], R>(fn: (...args: A) => R, ...args: A): Promise<Awaited<R>> {
    return run(`(${fn})(...${JSON.stringify(args)})`);
  }

  const names = (): Promise<string[]> => run('controls().map(({ name }) => name)');
  const text = (selector = 'body') =>
    // biome-ignore lint/performance/useDomNodeTextContent: only the text that the user can see counts
    evaluate((within) => document.querySelector<HTMLElement>(within)?.innerText ?? '', selector);
  const matches = (name: Name, actual: string) => (typeof name === 'string' ? name === actual : name.test(actual));
  const has = async (name: Name) => (await names()).some((actual) => matches(name, actual));
  const waitUntil = <T>(what: string, probe: () => T | Promise<T>, timeout?: number) =>
    until(async () => `${what}.\nControls: ${(await names()).join(' | ')}\nText:\n${await text()}`, probe, timeout);

  /** Waits for the control, and for `fn` to give something other than undefined. */
  async function withControl<A extends unknown[], R>(
    name: Name,
    fn: (element: HTMLInputElement, ...args: A) => R | undefined,
    ...args: A
  ): Promise<R> {
    const test =
      typeof name === 'string' ? `[name, group + ': ' + name].includes(${JSON.stringify(name)})` : `${name}.test(name)`;
    const call = `((found) => found && (${fn})(found.element, ...${JSON.stringify(args)}))(
      controls().findLast(({ name, group }) => ${test}))`;
    const { value } = await waitUntil(`a usable control named ${name}`, async () => {
      const value = await run(call);
      return value === undefined ? undefined : { value };
    });
    return value;
  }

  async function click(name: Name) {
    const { x, y } = await withControl(name, async (element) => {
      if (element.disabled) return;
      element.scrollIntoView({ block: 'nearest', behavior: 'instant' });
      const centre = () => {
        const { left, top, width, height } = element.getBoundingClientRect();
        return { x: left + width / 2, y: top + height / 2 };
      };
      const before = centre();
      await new Promise((painted) => requestAnimationFrame(() => requestAnimationFrame(painted)));
      const { x, y } = centre();
      const hit = document.elementFromPoint(x, y);
      const reachable = [element, ...(element.labels ?? [])].some((target) => target.contains(hit));
      if (reachable && x === before.x && y === before.y) return { x, y };
    }).then((point) => point as { x: number; y: number });
    await surface.click(x, y);
  }

  const value = (name: Name) => withControl(name, (element) => element.value);
  const press = (keys: string) => surface.press(keys.split('+'));

  return {
    evaluate,
    withControl,
    names,
    has,
    text,
    value,
    click,
    /** `Enter`, `Shift+Enter`, `Escape`, `ArrowDown`. */
    press,
    waitUntil,
    /** Replaces what a field holds, and leaves the focus in it. */
    async fill(name: Name, content: string) {
      await withControl(name, (element) => {
        if (element.disabled) return;
        element.focus();
        element.select();
        return true;
      });
      await (content ? surface.insertText(content) : press('Backspace'));
    },
    /** Picks an option by its label. The list that a `<select>` opens is outside the document, so no click can. */
    async select(name: Name, label: string) {
      await withControl(
        name,
        (element, wanted) => {
          const option = [...element.querySelectorAll('option')].find((each) => each.label === wanted);
          if (!option) return;
          option.selected = true;
          for (const type of ['input', 'change']) element.dispatchEvent(new Event(type, { bubbles: true }));
          return true;
        },
        label,
      );
    },
    async setFiles(name: Name, files: { name: string; content: string | Uint8Array; type?: string }[]) {
      await withControl(
        name,
        (element, encoded) => {
          const transfer = new DataTransfer();
          for (const { name, type, content } of encoded) {
            transfer.items.add(new File([Uint8Array.from(atob(content), (c) => c.charCodeAt(0))], name, { type }));
          }
          element.files = transfer.files;
          for (const type of ['input', 'change']) element.dispatchEvent(new Event(type, { bubbles: true }));
          return true;
        },
        files.map((file) => ({ ...file, content: Buffer.from(file.content).toString('base64') })),
      );
    },
    waitFor: (name: Name, timeout?: number) => waitUntil(`a control named ${name}`, () => has(name), timeout),
    waitForGone: (name: Name, timeout?: number) => waitUntil(`${name} to go`, async () => !(await has(name)), timeout),
    waitForText: (wanted: Name, timeout?: number) =>
      waitUntil(
        `the text ${wanted}`,
        async () =>
          typeof wanted === 'string' ? oneLine(await text()).includes(oneLine(wanted)) : wanted.test(await text()),
        timeout,
      ),
  };
}
