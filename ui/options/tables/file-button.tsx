import type { ComponentChildren, VNode } from 'preact';
import { TABLE_ENDINGS } from '@/ui/tables/table-import';

interface Props {
  label: string;
  onFile(file: File): void;
  children?: ComponentChildren;
}

export function FileButton({ label, onFile, children }: Props): VNode {
  return (
    <label class="file-button">
      {children}
      {label}
      <input
        type="file"
        accept={[...TABLE_ENDINGS, '.txt'].join(',')}
        onChange={({ currentTarget: input }) => {
          const [file] = input.files ?? [];
          if (file) onFile(file);
          input.value = '';
        }}
      />
    </label>
  );
}
