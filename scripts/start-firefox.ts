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
  'datareporting.policy.dataSubmissionEnabled': false,
  'devtools.chrome.enabled': true,
  'devtools.debugger.remote-enabled': true,
  [ASK_BEFORE_DEBUGGING]: false,
  // Firefox takes Ctrl+C in the terminal for a crash.
  'browser.sessionstore.resume_from_crash': false,
  'toolkit.startup.max_resumed_crashes': -1,
};

const CLOSE_PORT = `ChromeUtils
  .importESModule('resource://devtools/shared/loader/DistinctSystemPrincipalLoader.sys.mjs', { global: 'shared' })
  .useDistinctSystemPrincipalLoader({})
  .require('resource://devtools/server/devtools-server.js')
  .DevToolsServer.closeAllSocketListeners()`;

interface Packet {
  from: string;
  type?: string;
  error?: string;
  message?: string;
  addonsActor?: string;
  preferenceActor?: string;
  processDescriptor?: { actor: string };
  process?: { consoleActor: string };
}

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

/** Does what "Load Temporary Add-on" in about:debugging does. WebDriver would tell every site that it is a robot. */
async function install(socket: Socket): Promise<void> {
  const incoming = packets(socket);
  async function replyFrom(actor: string | undefined): Promise<Packet> {
    const { value: packet } = await incoming.next();
    if (!packet) throw new Error('Firefox closed before Sidehand was loaded.');
    if (packet.from !== actor || packet.type) return replyFrom(actor);
    if (packet.error) throw new Error(`Firefox did not load Sidehand: ${packet.message}`);
    return packet;
  }
  function send(to: string | undefined, type: string, fields: object): void {
    const json = JSON.stringify({ to, type, ...fields });
    socket.write(`${Buffer.byteLength(json)}:${json}`);
  }
  function ask(to: string | undefined, type: string, fields: object = {}): Promise<Packet> {
    send(to, type, fields);
    return replyFrom(to);
  }

  await replyFrom('root');
  const { addonsActor, preferenceActor } = await ask('root', 'getRoot');
  // From here on, no other program gets in unless the user agrees.
  await ask(preferenceActor, 'setBoolPref', { name: ASK_BEFORE_DEBUGGING, value: true });
  await ask(addonsActor, 'installTemporaryAddon', { addonPath: buildFolder('firefox') });
  // While the port is open, Firefox stripes its address bar. No request closes it, so its own console must.
  const { processDescriptor } = await ask('root', 'getProcess', { id: 0 });
  const { process: parent } = await ask(processDescriptor?.actor, 'getTarget');
  send(parent?.consoleActor, 'evaluateJSAsync', { text: CLOSE_PORT });
  for await (const { type } of incoming) if (type === 'evaluationResult') break;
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
