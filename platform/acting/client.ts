import type { FileShelf } from '@/platform/files/shelf';
import type { Reach } from '@/schema/policy';
import type { Permit } from '@/schema/ports';
import { OUT_OF_REACH } from '@/schema/tool-error';
import type { Acting } from '@/schema/tool-ports';
import { act, restore } from './act';
import type { TakeRefs } from './controls';
import { tellPage } from './hold';
import { open } from './open';
import { patiently } from './script';
import { inTurn } from './turns';

export function bindActing(permit: Permit, takeRefs: TakeRefs, shelf: FileShelf): Acting {
  const { tab, address } = permit.reach;
  async function onTab<Result>(work: (tab: NonNullable<Reach['tab']>) => Promise<Result>): Promise<Result> {
    if (!tab) throw OUT_OF_REACH;
    return inTurn(tab.id, permit.signal, () => work(tab));
  }
  return {
    act: () =>
      onTab(async (tab) => {
        // Where the page goes from here on is the action's doing.
        await patiently(permit, tellPage(tab.id, { hold: 'release' }));
        return act(tab, permit, takeRefs, shelf);
      }),
    restore: (frames) => onTab((tab) => restore(tab, frames, permit)),
    async open() {
      if (!address) throw OUT_OF_REACH;
      return tab ? onTab(() => open(address, permit, shelf)) : open(address, permit, shelf);
    },
  };
}
