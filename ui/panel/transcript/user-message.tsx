import type { VNode } from 'preact';
import type { Attachment } from '@/schema/entries';
import { Chip, labelOf } from '@/ui/panel/chip';

export function UserMessage({ text, attachments }: { text: string; attachments: Attachment[] }): VNode {
  return (
    <div class="user-message">
      <span class="visually-hidden">You: </span>
      {attachments.length > 0 && (
        <div class="chips">
          {attachments.map((each, index) =>
            each.kind === 'image' ? (
              <img key={index} src={each.dataUrl} alt={each.name} />
            ) : (
              <Chip key={index} kind={each.kind} label={labelOf(each)} />
            ),
          )}
        </div>
      )}
      {text && (
        <p class="verbatim" dir="auto">
          {text}
        </p>
      )}
    </div>
  );
}
