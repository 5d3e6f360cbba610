import type { ComponentChildren, VNode } from 'preact';
import './file-button.css';

interface Props {
  label: string;
  endings?: string[];
  disabled?: boolean;
  onFile(file: File): void;
  /** An icon. */
  children?: ComponentChildren;
}

export function FileButton({ label, endings, disabled, onFile, children }: Props): VNode {
  return (
    <label class="file-button">
      {children}
      {label}
      <input
        type="file"
        accept={endings?.join(',')}
        disabled={disabled}
        onChange={({ currentTarget: input }) => {
          const [file] = input.files ?? [];
          // Or choosing the same file again would do nothing.
          input.value = '';
          if (file) onFile(file);
        }}
      />
    </label>
  );
}
