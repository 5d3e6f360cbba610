import { AppWindow, FileText, Image, type LucideIcon, Table2, TextQuote, X } from 'lucide-preact';
import type { VNode } from 'preact';
import { t } from '@/lib/words';
import type { Attachment } from '@/schema/journal/entries';
import { IconButton } from '@/ui/icon-button';
import './chip.css';

const ICONS: Record<Attachment['kind'], LucideIcon> = {
  tab: AppWindow,
  file: FileText,
  table: Table2,
  selection: TextQuote,
  image: Image,
};

export function labelOf(attachment: Attachment): string {
  if (attachment.kind === 'tab') return attachment.tab.title || attachment.tab.url;
  return attachment.kind === 'selection' ? attachment.text.slice(0, 200) : attachment.name;
}

interface Props {
  label: string;
  onRemove?(): void;
}

export function IconChip({ icon: Icon, label, onRemove }: Props & { icon: LucideIcon }): VNode {
  return (
    <span class="chip" title={label}>
      <Icon aria-hidden />
      <span class="clipped">{label}</span>
      {onRemove && <IconButton icon={X} label={t('Remove {name}', { name: label })} class="small" onClick={onRemove} />}
    </span>
  );
}

export function Chip({ kind, ...chip }: Props & { kind: Attachment['kind'] }): VNode {
  return <IconChip icon={ICONS[kind]} {...chip} />;
}
