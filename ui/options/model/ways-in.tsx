import { Cpu, KeyRound, LogIn, type LucideIcon } from 'lucide-preact';
import type { VNode } from 'preact';
import { t } from '@/lib/words';
import './ways-in.css';

interface Props {
  onDevice(): void;
  onSignIn(): void;
  onOwn(): void;
}

export function WaysIn({ onDevice, onSignIn, onOwn }: Props): VNode {
  const ways: [LucideIcon, string, string, () => void][] = [
    [Cpu, t('On this device'), t('Free and private, with no account. For simple questions only.'), onDevice],
    [LogIn, t('Sign in to OpenRouter'), t('Hundreds to choose from, some free. No key to copy.'), onSignIn],
    [KeyRound, t('Your own key or local server'), t('OpenAI, Anthropic, Gemini, Ollama and others.'), onOwn],
  ];
  return (
    <div class="ways-in">
      {ways.map(([Icon, name, detail, choose], place) => (
        <div key={name}>
          <Icon />
          <button type="button" aria-describedby={`way-${place}`} onClick={choose}>
            {name}
          </button>
          <small id={`way-${place}`}>{detail}</small>
        </div>
      ))}
    </div>
  );
}
