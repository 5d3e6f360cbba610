import { browser } from 'wxt/browser';
import { MAIL_PROGRAM } from '@/schema/names';
import type { Permit } from '@/schema/ports';
import { OUT_OF_REACH } from '@/schema/tool-error';
import type { ToolPorts } from '@/schema/tool-ports';

export const bindMail = ({ reach }: Permit): ToolPorts['mail'] => ({
  async open(mailto) {
    if (!reach.sends?.to.includes(MAIL_PROGRAM) || !mailto.startsWith('mailto:')) throw OUT_OF_REACH;
    // In a tab of its own, because web mail would otherwise replace the user's page.
    await browser.tabs.create({ url: mailto });
  },
});
