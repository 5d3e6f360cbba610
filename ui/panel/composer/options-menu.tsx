import { Braces, SlidersHorizontal, Wrench } from 'lucide-preact';
import type { VNode } from 'preact';
import { useRef, useState } from 'preact/hooks';
import { t } from '@/lib/words';
import type { MessageOptions } from '@/schema/journal/drafts';
import { lazy } from '@/ui/lazy';
import { IconChip } from '@/ui/panel/chip';
import { useActions } from '@/ui/use-actions';

const FormatDialog = lazy(async () => (await import('@/ui/structured/format-dialog')).FormatDialog);
const ToolDialog = lazy(async () => (await import('./tool-dialog')).ToolDialog);

const MENU_ID = 'options-menu';

interface Props {
  options: MessageOptions;
  onChoose(changes: MessageOptions): void;
}

export function OptionsMenu({ options, onChoose }: Props): VNode {
  const { compose } = useActions();
  const menu = useRef<HTMLDivElement>(null);
  const [dialog, setDialog] = useState<keyof MessageOptions>();
  // Not "…message": scripts find the box by that word.
  const label = t('More options');

  function open(option: keyof MessageOptions): void {
    menu.current?.hidePopover();
    // A dialog gives the focus back to where it was.
    compose();
    setDialog(option);
  }
  function close(changes?: MessageOptions): void {
    if (changes) onChoose(changes);
    setDialog(undefined);
  }

  return (
    <>
      <button type="button" class="icon" popovertarget={MENU_ID} aria-label={label} title={label}>
        <SlidersHorizontal aria-hidden />
      </button>
      <div ref={menu} id={MENU_ID} class="sheet options-menu" popover="auto">
        <button type="button" class="row" aria-label={t('Answer format')} onClick={() => open('format')}>
          {t('Answer format')}
          <small>{t('Get a table or JSON in a shape that you give')}</small>
        </button>
        <button type="button" class="row" aria-label={t('Use a tool')} onClick={() => open('tool')}>
          {t('Use a tool')}
          <small>{t('Make the model start with one')}</small>
        </button>
      </div>
      {dialog === 'format' && (
        <FormatDialog format={options.format} onChoose={(format) => close({ format })} onClose={() => close()} />
      )}
      {dialog === 'tool' && (
        <ToolDialog chosen={options.tool?.name} onChoose={(tool) => close({ tool })} onClose={() => close()} />
      )}
    </>
  );
}

export function OptionChips({ options: { format, tool }, onChoose }: Props): VNode {
  return (
    <>
      {format && (
        <IconChip
          icon={Braces}
          label={
            format.columns ? t('Columns: {names}', { names: format.columns.join(', ') }) : t('Answer format: JSON')
          }
          onRemove={() => onChoose({ format: undefined })}
        />
      )}
      {tool && (
        <IconChip
          icon={Wrench}
          label={t('Tool: {tool}', { tool: tool.title })}
          onRemove={() => onChoose({ tool: undefined })}
        />
      )}
    </>
  );
}
