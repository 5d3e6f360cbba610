import type { Acting } from '@/schema/acting/acting';
import type { Reach } from '@/schema/policy';
import type { Binding } from '@/schema/ports';
import { OUT_OF_REACH } from '@/schema/tool-error';
import { act, restore } from './act';
import type { TakeRefs } from './controls';
import { tellPage } from './hold';
import { open } from './open';
import { patiently } from './script';
import { inTurn } from './turns';

export function bindActing(binding: Binding, takeRefs: TakeRefs): Acting {
  const { tab, address } = binding.reach;
  async function onTab<Result>(work: (tab: NonNullable<Reach['tab']>) => Promise<Result>): Promise<Result> {
    if (!tab) throw OUT_OF_REACH;
    return inTurn(tab.id, binding.signal, () => work(tab));
  }
  return {
    act: () =>
      onTab(async (tab) => {
        // Where the page goes from here on is the action's doing.
        await patiently(binding, tellPage(tab.id, { hold: 'release' }));
        return act(tab, binding, takeRefs);
      }),
    restore: (frames) => onTab((tab) => restore(tab, frames, binding)),
    async open() {
      if (!address) throw OUT_OF_REACH;
      return tab ? onTab(() => open(address, binding)) : open(address, binding);
    },
  };
}
