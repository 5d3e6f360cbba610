import type { VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { t } from '@/lib/words';
import { MEMORY_TOKENS, MEMORY_TOOL } from '@/schema/data/memory';
import { allMemories } from '@/storage/memory/queries';
import { SwitchRow } from '@/ui/options/fields';
import { Caption, Group, Notice } from '@/ui/options/layout';
import { showCount } from '@/ui/options/typed-numbers';
import { usePage } from '@/ui/options/use-page';
import { useLive } from '@/ui/use-live';
import { MemoryForm } from './memory-form';
import { MemoryItem } from './memory-item';
import './memory.css';

export function MemorySection(): VNode | null {
  const { host, settings, update } = usePage();
  const memories = useLive(allMemories);
  const [leftOut, setLeftOut] = useState<string[] | Error>();
  useEffect(() => {
    host.command({ type: 'list-left-out-memories' }).then(setLeftOut, setLeftOut);
  }, [host, memories]);
  if (leftOut instanceof Error) throw leftOut;
  // Drawn all at once, so that no row moves under the pointer.
  if (!memories || !leftOut) return null;

  const others = settings.toolsOff.filter((name) => name !== MEMORY_TOOL);
  const on = others.length === settings.toolsOff.length;
  return (
    <>
      <div class="card">
        <SwitchRow
          label={t('Use memory')}
          detail={
            on
              ? t('Each new chat sends your memories to its model, and can add to them.')
              : t('Your memories are kept, but no chat is given them or adds to them.')
          }
          on={on}
          onChange={(next) => update({ toolsOff: next ? others : [...others, MEMORY_TOOL] })}
        />
      </div>
      <Group title={t('What Sidehand remembers')}>
        <div class="card">
          <MemoryForm />
          {memories.length === 0 && (
            <div class="row">
              <Caption title={t('Nothing yet')} detail={t('Add something here, or say “Remember that…” in a chat.')} />
            </div>
          )}
          {on && leftOut.length > 0 && (
            <div class="over-budget">
              <Notice tone="plain">
                {t(
                  'A chat has room for about {count} tokens of memories, the newest first. Shorten or delete some to make room for those that are left out.',
                  { count: showCount(MEMORY_TOKENS) },
                )}
              </Notice>
            </div>
          )}
          {memories.map((memory) => (
            <MemoryItem key={memory.id} memory={memory} leftOut={on && leftOut.includes(memory.id)} />
          ))}
        </div>
      </Group>
    </>
  );
}
