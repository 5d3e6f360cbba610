// The provider "On this device", whose model runs in the hidden page. Nothing here may load zod: the panel imports it.

export const DEVICE_PROVIDER = 'device';
/** A set-up needs an address. No request goes to this one, and no such name can resolve. */
export const DEVICE_URL = 'http://device.invalid/v1';
export const DEVICE_CHANNEL = 'device';
/** How long a model stays in memory after its last answer. */
export const DEVICE_IDLE_MS = 120_000;

export type ToDevice =
  /** `body` is a Chat Completions request. Its `model` names the file. */
  { type: 'ask'; id: string; contextTokens: number; body: string } | { type: 'abort'; id: string };

export type FromDevice =
  /** An event of a Chat Completions stream, which may be an error. */
  | { event: object }
  | { end: true }
  /** For the user: why the model cannot run at all. */
  | { trouble: string };
