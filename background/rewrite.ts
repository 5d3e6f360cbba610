// Starts a chat that rewrites the text which the user has right-clicked. A new one, so that the request is small.
import { errorText } from '@/lib/error-text';
import { t } from '@/lib/words';
import { standingAccess } from '@/permissions/rules';
import { siteOf } from '@/permissions/sites';
import { ask, install } from '@/platform/acting/script';
import { sitesOfFrames } from '@/platform/frames';
import type { Rewriting } from '@/platform/panel/context-menu';
import { tabWithDocument } from '@/platform/tabs';
import { Picked } from '@/schema/acting/script';
import { ERROR_WORDS } from '@/schema/error-words';
import type { RewriteNews } from '@/schema/host';
import { ACT_TOOL } from '@/schema/names';
import { enqueue } from '@/storage/chats/chats';
import { getSettings, siteRules } from '@/storage/queries';
import type { RunnerOf } from './handler';

const NO_ACCESS = t('The browser does not let Sidehand use this field.');

/** The click is consent, which lifts no denial. */
async function isRefused(sites: string[]): Promise<boolean> {
  const [rules, { toolsOff }] = await Promise.all([siteRules(), getSettings()]);
  return ['read_page', ACT_TOOL].some(
    (tool) => toolsOff.includes(tool) || sites.some((site) => standingAccess(rules, site, tool) === 'deny'),
  );
}

async function start({ tabId, frameId, wish }: Rewriting, runnerOf: RunnerOf): Promise<RewriteNews> {
  const [tab, sites] = await Promise.all([tabWithDocument(tabId), sitesOfFrames(tabId)]);
  const [top, site] = [siteOf(tab?.url ?? ''), sites.get(frameId)];
  if (!tab || !top || !site) return { problem: NO_ACCESS };
  if (await isRefused([top, site])) return { problem: ERROR_WORDS.denied };

  const chatId = crypto.randomUUID();
  await install({ tabId, frameId });
  const picked = await ask({ tabId, frameId }, { type: 'pick', chatId }, Picked);
  if (!picked || 'problem' in picked) return picked ?? { problem: NO_ACCESS };
  const selection = { kind: 'selection', text: picked.text, url: site, title: '' } as const;
  await enqueue({ chatId, text: wish(picked.language), attachments: [selection], tab, rewrite: true });
  runnerOf(chatId).wake();
  return { chatId };
}

export const startRewrite = (rewriting: Rewriting, runnerOf: RunnerOf): Promise<RewriteNews> =>
  start(rewriting, runnerOf).catch((error: unknown) => ({ problem: errorText(error) }));
