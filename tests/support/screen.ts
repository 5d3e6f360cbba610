import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { promisify } from 'node:util';

export type Screen = Awaited<ReturnType<typeof startScreen>>;

/** An X server of the test's own, so that no key or click can reach the user's desktop. */
export async function startScreen() {
  const server = spawn('Xvfb', ['-displayfd', '1', '-screen', '0', '1280x900x24', '-nolisten', 'tcp'], {
    stdio: ['ignore', 'pipe', 'ignore'],
  });
  await once(server, 'spawn');
  const [number] = await once(server.stdout, 'data');
  const env = { DISPLAY: `:${Number(number)}`, XDG_SESSION_TYPE: 'x11', WAYLAND_DISPLAY: undefined };

  async function xdotool(...args: (string | number)[]) {
    const { stdout } = await promisify(execFile)('xdotool', args.map(String), { env: { ...process.env, ...env } });
    return stdout.trim();
  }

  return {
    env,
    xdotool,
    async stop() {
      server.kill();
      await once(server, 'exit');
    },
  };
}
