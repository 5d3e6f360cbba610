import { Calculator, CloudSun, Layers, type LucideIcon, TextQuote } from 'lucide-preact';
import type { VNode } from 'preact';
import { useActions } from './context';
import './welcome.css';

const SUGGESTIONS: { icon: LucideIcon; label: string; text: string; needsModel?: boolean }[] = [
  { icon: TextQuote, label: 'Summarise this page', text: '/summarize ', needsModel: true },
  { icon: Layers, label: 'Compare open tabs', text: 'Compare @', needsModel: true },
  { icon: CloudSun, label: 'Check the weather', text: '/weather ' },
  { icon: Calculator, label: 'Calculate or convert', text: '/calc ' },
];

export function Welcome({ hasModel }: { hasModel: boolean }): VNode {
  const { host, compose } = useActions();
  return (
    <div class="welcome">
      <img src="/icon/96.png" alt="" width={44} height={44} />
      <h2>{hasModel ? 'What can I do for you?' : 'Welcome to Sidehand'}</h2>
      <p class="muted">
        {hasModel ? 'Sidehand asks before it uses a site.' : 'It runs on your own API key or a local model.'}
      </p>
      {!hasModel && (
        <>
          <button type="button" class="primary" onClick={() => host.openOptions()}>
            Set up a model
          </button>
          <small>These work without one:</small>
        </>
      )}
      <div class="suggestions">
        {SUGGESTIONS.filter(({ needsModel }) => hasModel || !needsModel).map(({ icon: Icon, label, text }) => (
          <button key={label} type="button" onClick={() => compose(text)}>
            <Icon aria-hidden />
            {label}
          </button>
        ))}
      </div>
    </div>
  );
}
