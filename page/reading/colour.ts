import type { Style } from '@/page/reading/style';

export const WHITE = 'rgb(255, 255, 255)';

const NAMED: Record<string, string> = { white: WHITE, black: 'rgb(0, 0, 0)' };
const channels = (colour: string): number[] => (NAMED[colour] ?? colour).match(/[\d.]+/g)?.map(Number) ?? [];
const alpha = (colour: string): number => (colour === 'transparent' ? 0 : (channels(colour)[3] ?? 1));

export const hasImage = (style: Style): boolean => style('background-image').includes('(');
export const hasFill = (style: Style): boolean => {
  const colour = style('background-color');
  return !/^(?:|initial|inherit|unset)$/.test(colour) && alpha(colour) > 0;
};

/** The plain colour behind an element's text, or nothing when a picture or a tint makes it unknown. */
export function backgroundOf(style: Style, behind: string | undefined): string | undefined {
  if (hasImage(style)) return undefined;
  if (!hasFill(style)) return behind;
  const colour = style('background-color');
  return alpha(colour) > 0.95 ? colour : undefined;
}

export const isClear = (colour: string): boolean => alpha(colour) < 0.05;

export function blendsIn(colour: string, background: string | undefined): boolean {
  if (!background || !colour) return false;
  if (colour === background) return true;
  if (![colour, background].every((value) => value.startsWith('rgb') || value in NAMED)) return false;
  const behind = channels(background);
  return channels(colour).every((value, i) => i > 2 || Math.abs(value - (behind[i] ?? 0)) <= 10);
}
