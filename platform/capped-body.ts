import { ToolError } from '@/schema/tool-error';

/** Counts while it streams, so that an endless or compressed reply is dropped at the limit and not after it. */
export async function readCapped(response: Response, mostBytes: number): Promise<Blob> {
  const tooLarge = new ToolError(
    'too_large',
    `The reply is larger than the limit of ${Math.round(mostBytes / 2 ** 20)} MB. Try a smaller document.`,
  );
  if (Number(response.headers.get('content-length')) > mostBytes) {
    await response.body?.cancel();
    throw tooLarge;
  }
  let bytes = 0;
  const counter = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, controller) {
      bytes += chunk.length;
      if (bytes > mostBytes) controller.error(tooLarge);
      else controller.enqueue(chunk);
    },
  });
  try {
    return await new Response(response.body?.pipeThrough(counter)).blob();
  } catch {
    throw bytes > mostBytes
      ? tooLarge
      : new ToolError('network', 'The reply was cut off. Try once more.', { retryable: true });
  }
}
