import { browser } from 'wxt/browser';
import { defineUnlistedScript } from 'wxt/utils/define-unlisted-script';
import type { ShadowOf } from '@/page/pictures/private';
import { sightOf } from '@/page/pictures/sight';
import type { PictureWorld } from '@/schema/reading/picture';

const shadowOf: ShadowOf = (element) => {
  // The browser's own shadow roots, such as a video's controls, hold nothing of the page's.
  if (!(element instanceof HTMLElement) || element.matches('input, textarea, select, video, audio, details, marquee'))
    return undefined;
  return import.meta.env.FIREFOX
    ? (element as { openOrClosedShadowRoot?: ShadowRoot }).openOrClosedShadowRoot
    : browser.dom.openOrClosedShadowRoot(element);
};

export default defineUnlistedScript(() => {
  (globalThis as PictureWorld).sidehandPicture = (request) => sightOf(request, shadowOf);
});
