import { Check, Copy } from 'lucide-preact';
import type { VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { t } from '@/lib/words';
import { IconButton } from './icon-button';
import { useActions } from './use-actions';

const CONFIRM_MS = 2000;

/** For the panel, where a refusal by the browser can be reported. */
export function CopyButton({ label, text }: { label: string; text: string }): VNode {
  const { report } = useActions();
  const [copied, setCopied] = useState(false);
  useEffect(() => {
    if (!copied) return undefined;
    const timer = setTimeout(() => setCopied(false), CONFIRM_MS);
    return () => clearTimeout(timer);
  }, [copied]);

  const copy = (): Promise<void> =>
    navigator.clipboard.writeText(text).then(
      () => setCopied(true),
      () => report(t('The browser did not allow copying. Select the text and copy it yourself.')),
    );
  return (
    <>
      <IconButton icon={copied ? Check : Copy} label={label} class="small copy" onClick={copy} />
      <span class="visually-hidden" aria-live="polite">
        {copied && t('Copied')}
      </span>
    </>
  );
}
