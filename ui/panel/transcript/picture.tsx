import type { VNode } from 'preact';
import { t } from '@/lib/words';
import './picture.css';

export function Picture({ dataUrl }: { dataUrl: string }): VNode {
  return <img class="picture" src={dataUrl} alt={t('The picture taken for the model')} />;
}
