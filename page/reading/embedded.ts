// Documents that a page shows without their being its text: a PDF in a frame, a video's captions.
import type { Embedded } from '@/schema/reading/document';

const MOST = 3;

function pdfsIn(document: Document): string[] {
  return Array.from(document.querySelectorAll('iframe[src], embed[src], object[data]')).flatMap((element) => {
    const address = element.getAttribute('src') ?? element.getAttribute('data') ?? '';
    const type = element.getAttribute('type') ?? (element as HTMLIFrameElement).contentDocument?.contentType;
    const isShown = !document.defaultView || element.getClientRects().length > 0;
    return isShown && (type === 'application/pdf' || /\.pdf(?:[?#]|$)/i.test(address)) ? address : [];
  });
}

function tracksIn(document: Document): string[] {
  return Array.from(document.querySelectorAll('video, audio')).flatMap((player) => {
    const tracks = Array.from(player.querySelectorAll('track[src]')).filter((track) =>
      /^(?:captions|subtitles)$/.test(track.getAttribute('kind') ?? 'subtitles'),
    );
    return (tracks.find((track) => track.hasAttribute('default')) ?? tracks[0])?.getAttribute('src') ?? [];
  });
}

/**
 * YouTube gives captions only with a proof that its player makes. So the address that the player has asked for comes
 * first, and then the one in the page's data, which works for some videos.
 */
function youTubeCaptions(document: Document, { hostname, searchParams }: URL): string[] {
  const video = /(?:^|\.)youtube\.com$/.test(hostname) && searchParams.get('v');
  if (!video) return [];
  const asked =
    document.defaultView?.performance
      .getEntriesByType('resource')
      .map(({ name }) => name)
      .reverse() ?? [];
  const listed = Array.from(document.scripts, ({ textContent }) =>
    textContent?.match(/"captionTracks":\[\{"baseUrl":"([^"]+)"/)?.[1]?.replaceAll('\\u0026', '&'),
  );
  const address = [...asked, ...listed]
    .map((each) => URL.parse(each ?? '', `https://${hostname}`))
    .find((url) => url?.pathname === '/api/timedtext' && url.searchParams.get('v') === video);
  const url = address ?? new URL(`/api/timedtext?v=${encodeURIComponent(video)}`, `https://${hostname}`);
  url.searchParams.set('fmt', 'vtt');
  return [url.href];
}

export function embeddedIn(document: Document, base: string): Embedded[] {
  const page = URL.parse(base);
  const found = {
    pdf: pdfsIn(document),
    captions: [...tracksIn(document), ...(page ? youTubeCaptions(document, page) : [])],
  };
  return (['pdf', 'captions'] as const).flatMap((kind) =>
    [...new Set(found[kind])].slice(0, MOST).flatMap((address) => {
      const url = URL.parse(address, base);
      return url && /^https?:$/.test(url.protocol) ? { kind, url: url.href } : [];
    }),
  );
}
