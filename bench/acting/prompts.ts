import { printTable } from '@/bench/report';
import { LANGUAGES } from '@/tests/acting/labelled-controls';
import { judgeLabelled } from '@/tests/acting/prompts';
import { openBareBrowser } from '@/tests/support/bare-browser';

/** Missed and needless prompts on the held-out half of the model-labelled controls. */
export async function reportPrompts(): Promise<void> {
  const browser = await openBareBrowser('chrome');
  const judged = (await judgeLabelled(browser).finally(() => browser.close())).filter(({ heldOut }) => heldOut);
  const share = (asks: boolean, level: string, language?: string): string => {
    const all = judged.filter((each) => each.asks === asks && (!language || each.language === language));
    return `${all.filter((each) => each.level === level).length} of ${all.length}`;
  };
  printTable(
    ['Held-out controls', 'Risky, and unasked', 'Harmless, asks until allowed', 'Harmless, always asks'],
    [...LANGUAGES, undefined].map((language) => [
      language ?? 'All',
      share(true, 'write', language),
      share(false, 'unknown', language),
      share(false, 'dangerous', language),
    ]),
  );
}
