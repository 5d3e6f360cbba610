import { type ChildProcess, spawn } from 'node:child_process';
import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { connect, type Socket } from 'node:net';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { buildFolder, FIREFOX_KEEPS_DATA } from './browsers';
import { freePort } from './free-port';

const ASK_BEFORE_DEBUGGING = 'devtools.debugger.prompt-connection';

const PREFERENCES = {
  ...FIREFOX_KEEPS_DATA,
  'browser.aboutwelcome.enabled': false,
  'browser.shell.checkDefaultBrowser': false,
  'devtools.chrome.enabled': true,
  'devtools.debugger.remote-enabled': true,
  [ASK_BEFORE_DEBUGGING]: false,
};

type Packet = Record<string, string>;

/** The packets of Firefox's debugging protocol: each is its length in bytes, a colon and JSON. */
async function* packets(socket: Socket): AsyncGenerator<Packet, undefined> {
  let bytes = Buffer.alloc(0);
  for await (const chunk of socket) {
    bytes = Buffer.concat([bytes, chunk]);
    for (let colon = bytes.indexOf(':'); colon > 0; colon = bytes.indexOf(':')) {
      const end = colon + 1 + Number(bytes.toString('utf8', 0, colon));
      if (end > bytes.length) break;
      yield JSON.parse(bytes.toString('utf8', colon + 1, end));
      bytes = bytes.subarray(end);
    }
  }
}

async function connectWhenReady(port: number, firefox: ChildProcess): Promise<Socket | undefined> {
  while (firefox.exitCode === null && firefox.signalCode === null) {
    const socket = connect(port, '127.0.0.1');
    try {
      await once(socket, 'connect');
      return socket;
    } catch {
      await setTimeout(200);
    }
  }
}

/** Does what "Load Temporary Add-on" in about:debugging does. WebDriver would mark the window as a robot's. */
async function install(socket: Socket): Promise<void> {
  const incoming = packets(socket);
  async function replyFrom(actor: string | undefined): Promise<Packet> {
    const { value: packet } = await incoming.next();
    if (!packet) throw new Error('Firefox closed before Sidehand was loaded.');
    if (packet.from !== actor || packet.type) return replyFrom(actor);
    if (packet.error) throw new Error(`Firefox did not load Sidehand: ${packet.message}`);
    return packet;
  }
  function ask(to: string | undefined, type: string, fields: object = {}): Promise<Packet> {
    const json = JSON.stringify({ to, type, ...fields });
    socket.write(`${Buffer.byteLength(json)}:${json}`);
    return replyFrom(to);
  }

  await replyFrom('root');
  const { addonsActor, preferenceActor } = await ask('root', 'getRoot');
  // The port stays open as long as Firefox does. From here on, no other program gets in unless the user agrees.
  await ask(preferenceActor, 'setBoolPref', { name: ASK_BEFORE_DEBUGGING, value: true });
  await ask(addonsActor, 'installTemporaryAddon', { addonPath: buildFolder('firefox') });
  socket.end();
}

/** Firefox keeps only signed add-ons, so the build is loaded at each start. Its data stays in the profile. */
export async function startFirefox(program: string, profile: string): Promise<ChildProcess> {
  const lines = Object.entries(PREFERENCES).map(([name, value]) => `user_pref("${name}", ${JSON.stringify(value)});\n`);
  writeFileSync(join(profile, 'user.js'), lines.join(''));
  const port = await freePort();
  const args = ['--new-instance', '--profile', profile, '--start-debugger-server', String(port)];
  // On Windows the program is a launcher, which would otherwise exit at once.
  if (process.platform === 'win32') args.push('--wait-for-browser');
  const firefox = spawn(program, args, { stdio: ['ignore', 'ignore', 'inherit'] });
  const socket = await connectWhenReady(port, firefox);
  if (!socket) throw new Error('Firefox closed before Sidehand was loaded.');
  await install(socket);
  return firefox;
}
