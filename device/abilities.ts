// What this browser can do of all that the engine needs.

/** Memory with 64-bit addresses, which came with Chrome 133. */
export const canRunModels = (): boolean =>
  WebAssembly.validate(new Uint8Array([0, 97, 115, 109, 1, 0, 0, 0, 5, 3, 1, 4, 1]));

/** A real card with 16-bit floats, and WebAssembly that can wait for it. */
export async function hasGraphics(): Promise<boolean> {
  if (!('Suspending' in WebAssembly)) return false;
  const adapter = await navigator.gpu?.requestAdapter().catch(() => null);
  return Boolean(adapter && !adapter.info.isFallbackAdapter && adapter.features.has('shader-f16'));
}
