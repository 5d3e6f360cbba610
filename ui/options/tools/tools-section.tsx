import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { errorText } from '@/lib/error-text';
import { t } from '@/lib/words';
import type { ToolInfo } from '@/schema/commands';
import { Problem, SwitchRow } from '@/ui/options/fields';
import { Group } from '@/ui/options/layout';
import { showCount, typedCount } from '@/ui/options/typed-numbers';
import { usePage, useTools } from '@/ui/options/use-page';
import { SearchEngineForm } from './search-engine';

const LEVELS: Record<ToolInfo['level'], string> = {
  compute: t('Changes nothing'),
  read: t('Only reads'),
  write: t('Makes changes'),
  dangerous: t('Asks every time'),
};

export function ToolsSection(): VNode | null {
  const tools = useTools();
  if (!tools) return null;
  return (
    <>
      <Group title={t('What the model can use')} about={t('A tool that is off is not offered to the model at all.')}>
        <div class="card">
          {tools
            .filter(({ connected }) => !connected)
            .map((tool) => (
              <ToolRow key={tool.name} tool={tool} />
            ))}
        </div>
      </Group>
      <Group title={t('Web search')}>
        <SearchEngineForm />
      </Group>
    </>
  );
}

function ToolRow({ tool }: { tool: ToolInfo }): VNode {
  const { settings, update } = usePage();
  const [typed, setTyped] = useState<string>();
  const [problem, setProblem] = useState<string>();
  const on = !settings.toolsOff.includes(tool.name);

  function turn(next: boolean): void {
    const others = settings.toolsOff.filter((name) => name !== tool.name);
    update({ toolsOff: next ? others : [...others, tool.name] });
  }

  function setRate(text: string): void {
    const { [tool.name]: _, ...others } = settings.perMinute;
    try {
      // An empty box goes back to the tool's own rate.
      update({ perMinute: text.trim() ? { ...others, [tool.name]: typedCount(text, 1, 10_000) } : others });
      setTyped(undefined);
      setProblem(undefined);
    } catch (error) {
      setProblem(errorText(error));
    }
  }

  return (
    <SwitchRow
      label={tool.title}
      detail={problem ? <Problem text={problem} /> : LEVELS[tool.level]}
      on={on}
      onChange={turn}
    >
      <label class="rate">
        <span class="visually-hidden">{tool.title}:</span>
        <input
          inputMode="numeric"
          value={typed ?? showCount(settings.perMinute[tool.name] ?? tool.perMinute)}
          disabled={!on}
          aria-invalid={Boolean(problem)}
          onInput={(event) => setTyped(event.currentTarget.value)}
          onChange={(event) => setRate(event.currentTarget.value)}
        />
        {t('calls a minute')}
      </label>
    </SwitchRow>
  );
}
