import { createHash } from 'node:crypto';
import type { Offered } from '@/device/catalogue';
import type { Handler } from '@/tests/support/serve';

const ANY_ORIGIN = { 'access-control-allow-origin': '*' };
export const HUB_HOSTS = ['huggingface.co', 'cas-bridge.xethub.hf.co'];

/** Hugging Face with one file, which it sends from another host. `send` can change the body on its way. */
export function imitatedHub(
  { name, repository, revision }: Offered,
  content: Buffer,
  send = (rest: Buffer): BodyInit => rest,
) {
  const path = `${name}.gguf`;
  const lfs = { oid: createHash('sha256').update(content).digest('hex'), size: content.length };
  const hub: Handler = ({ url }) => {
    const { pathname } = new URL(url);
    if (pathname === `/api/models/${repository}/tree/${revision}`)
      return Response.json([{ path: 'README.md' }, { path, lfs }], { headers: ANY_ORIGIN });
    if (pathname !== `/${repository}/resolve/${revision}/${path}`)
      return new Response(null, { status: 404, headers: ANY_ORIGIN });
    return new Response(null, {
      status: 302,
      headers: { ...ANY_ORIGIN, location: `https://${HUB_HOSTS[1]}/${lfs.oid}` },
    });
  };
  const files: Handler = ({ headers }) => {
    const from = Number(/^bytes=(\d+)-$/.exec(headers.get('range') ?? '')?.[1] ?? 0);
    const range = from > 0 && { 'content-range': `bytes ${from}-${content.length - 1}/${content.length}` };
    return new Response(send(content.subarray(from)), {
      status: range ? 206 : 200,
      headers: { ...ANY_ORIGIN, ...range },
    });
  };
  return { [HUB_HOSTS[0]]: hub, [HUB_HOSTS[1]]: files };
}
