import type { VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { t } from '@/lib/words';
import type { ToolInfo } from '@/schema/commands';
import type { MessageOptions } from '@/schema/journal/drafts';
import { getSettings } from '@/storage/queries';
import { Modal } from '@/ui/panel/modal';
import { useActions } from '@/ui/use-actions';

interface Props {
  chosen?: string;
  onChoose(tool: MessageOptions['tool']): void;
  onClose(): void;
}

export function ToolDialog({ chosen, onChoose, onClose }: Props): VNode | null {
  const { host, report } = useActions();
  const [tools, setTools] = useState<ToolInfo[]>();
  const [name, setName] = useState(chosen);
  useEffect(() => {
    Promise.all([host.command({ type: 'list-tools' }), getSettings()]).then(
      ([all, { toolsOff }]) => setTools(all.filter((tool) => !toolsOff.includes(tool.name))),
      (error) => {
        report(error);
        onClose();
      },
    );
  }, [host]);
  if (!tools) return null;

  const tool = tools.find((each) => each.name === name) ?? tools[0];
  const choose = (): void => onChoose(tool && { name: tool.name, title: tool.title });
  const group = (label: string, members: ToolInfo[]): VNode | false =>
    members.length > 0 && (
      <optgroup label={label}>
        {members.map((each) => (
          <option key={each.name} value={each.name}>
            {each.title}
          </option>
        ))}
      </optgroup>
    );

  return (
    <Modal
      title={t('Use a tool')}
      onClose={onClose}
      action={
        <button type="button" class="primary" disabled={!tool} onClick={choose}>
          {t('Use it')}
        </button>
      }
    >
      <p>{t('The model must call this tool first. Sidehand still asks where it would otherwise.')}</p>
      <select
        class="tool-choice"
        aria-label={t('Tool')}
        value={tool?.name}
        onChange={(event) => setName(event.currentTarget.value)}
      >
        {group(
          t('Built in'),
          tools.filter(({ connected }) => !connected),
        )}
        {group(
          t('Connected'),
          tools.filter(({ connected }) => connected),
        )}
      </select>
    </Modal>
  );
}
