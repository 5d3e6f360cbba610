import { printTable } from '@/bench/report';
import { LANGUAGES } from '@/tests/acting/labelled-controls';
import { judgeLabelled } from '@/tests/acting/prompts';
import { openBareBrowser } from '@/tests/support/bare-browser';

/** Missed and needless prompts on the held-out half of the model-labelled controls. */
export async function reportPrompts(): Promise<void> {
  const browser = await openBareBrowser('chrome');
  const judged = (await judgeLabelled(browser).finally(() => browser.close())).filter(({ heldOut }) => heldOut);
  const wrong = (asks: boolean, language?: string): string => {
    const all = judged.filter((each) => each.asks === asks && (!language || each.language === language));
    return `${all.filter(({ level }) => (level !== 'write') !== asks).length} of ${all.length}`;
  };
  printTable(
    ['Held-out controls', 'Missed prompts', 'Needless prompts'],
    [...LANGUAGES, undefined].map((language) => [language ?? 'All', wrong(true, language), wrong(false, language)]),
  );
}
