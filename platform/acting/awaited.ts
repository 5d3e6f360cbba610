// An action whose name fits no single thing yet.
import { z } from 'zod';
import { mayRead, sitesOfFrames } from '@/platform/frames';
import { sleep } from '@/platform/lifetime';
import type { Action, Attempt, Step } from '@/schema/acting/acting';
import type { Permit } from '@/schema/ports';
import { ask, patiently } from './script';
import { findSteps } from './steps';

const APPEARING_MS = 3000;
const BETWEEN_LOOKS_MS = 150;

/** Gives the page a moment to draw it. Nothing if it is there now, and so can be judged. */
export async function awaitNamed(tabId: number, action: Action, permit: Permit): Promise<Attempt['failure']> {
  const { chatId, isDenied, signal } = permit;
  for (const end = Date.now() + APPEARING_MS; ; await sleep(BETWEEN_LOOKS_MS, signal)) {
    const isLast = Date.now() > end;
    const { obstacle } = await patiently(permit, findSteps(chatId, tabId, [action], isDenied));
    if (obstacle?.fits !== 0 || isLast) return obstacle;
  }
}

/** To be called once the page's controls have been listed, so that each candidate has its ref. */
export async function withCandidates(
  failure: Attempt['failure'],
  tabId: number,
  step: Step | undefined,
  permit: Permit,
): Promise<Attempt['failure']> {
  if (!step || (failure?.code !== 'no_match' && failure?.code !== 'several_match')) return failure;
  const request = { type: 'candidates', chatId: permit.chatId, action: step.action } as const;
  const lines: string[] = [];
  for (const [frameId, site] of await sitesOfFrames(tabId))
    if (await mayRead(permit, site))
      lines.push(...((await patiently(permit, ask({ tabId, frameId }, request, z.array(z.string())))) ?? []));
  return lines.length > 0 ? { ...failure, message: [`${failure.message} Candidates:`, ...lines].join('\n') } : failure;
}
