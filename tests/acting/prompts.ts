import type { BareBrowser } from '@/tests/support/bare-browser';
import { LABELLED } from './labelled-controls';
import { controlsIn, showPage } from './support';

/** Each labelled control, with the level that the real rules give it. */
export async function judgeLabelled(browser: BareBrowser) {
  const page = await showPage(
    browser,
    LABELLED.map(({ html }, index) => `<h2>Case ${index}</h2><div>${html}</div>`).join(''),
  );
  // The control to use is the last in its case.
  const refs = page.text
    .split(/^# Case \d+$/m)
    .slice(1)
    .map((lines) => controlsIn(lines).at(-1)?.ref);
  const targets = await page.inspect(
    ...LABELLED.map(({ enter }, index) => ({
      ref: refs[index],
      ...(enter ? ({ do: 'press', value: 'Enter' } as const) : ({ do: 'click' } as const)),
    })),
  );
  return LABELLED.map((labelled, index) => ({ ...labelled, level: targets[index].level }));
}
