import type { StorePort } from '@/schema/ports';
import { db } from './database';

const MINUTE = 60_000;

/** Counts in memory and writes each call through, so that a limit outlives the worker without holding the call up. */
export function rateCounter(): StorePort['takeRate'] {
  const timesOf = new Map<string, number[]>();
  return async (tool, perMinute, now) => {
    const stored = timesOf.has(tool) ? undefined : await db.rates.get(tool);
    // Times in the future are dropped, or setting the clock back would lock the tool.
    const times = (timesOf.get(tool) ?? stored?.times ?? []).filter((time) => time > now - MINUTE && time <= now);
    const oldestCounted = times.at(-perMinute);
    if (oldestCounted !== undefined) return oldestCounted + MINUTE - now;
    timesOf.set(tool, [...times, now]);
    // If storage has failed, the call's `started` entry fails too and says so.
    db.rates.put({ tool, times: [...times, now] }).catch(() => {});
    return undefined;
  };
}
