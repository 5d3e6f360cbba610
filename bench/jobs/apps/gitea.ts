import { chown, writeFile } from 'node:fs/promises';
import { delimiter, join } from 'node:path';
import { installed, LOGIN, program, run, type Starter, seeded, startServer } from './application';
import { fillGitea, REPOSITORY } from './gitea-rows';

const PACKAGE = 'gitea=1.25.5';
const CONDA_ADVICE =
  'It installs Gitea from conda-forge. See https://mamba.readthedocs.io, or use mamba or conda, which serve as well.';
/** Gitea does not run as root, so root runs it as "nobody". */
const ACCOUNT = process.getuid?.() === 0 ? { uid: 65534, gid: 65534 } : undefined;

const QUERIES = [
  `select 'issue ' || "index" thing, name title, erase(char(13), content) text, is_closed closed,
    (select group_concat(name) from label l join issue_label on l.id = label_id where issue_id = i.id) labels,
    (select group_concat(content, ' | ') from comment where type = 0 and issue_id = i.id) comments,
    (select name from milestone where id = milestone_id) milestone,
    (select title from project_board b join project_issue on b.id = project_board_id where issue_id = i.id) board
    from issue i`,
  `select 'label ' || name thing, color, description from label`,
];

const settings = (folder: string, port: number) => `
RUN_USER = ${ACCOUNT ? 'nobody' : ''}
[server]
HTTP_ADDR = 127.0.0.1
HTTP_PORT = ${port}
ROOT_URL = http://127.0.0.1:${port}/
OFFLINE_MODE = true
DISABLE_SSH = true
[database]
DB_TYPE = sqlite3
PATH = ${join(folder, 'data.db')}
[repository]
ROOT = ${join(folder, 'repositories')}
[security]
INSTALL_LOCK = true
PASSWORD_HASH_ALGO = pbkdf2_v1
[cron.update_checker]
ENABLED = false
[actions]
ENABLED = false
[indexer]
ISSUE_INDEXER_TYPE = db
; What it remembered would outlive a reset of the database.
[cache]
ITEM_TTL = -1
`;

export const startGitea: Starter = async (folder, port) => {
  const prefix = await installed([PACKAGE], (target) => {
    const conda = program(['micromamba', 'mamba', 'conda'], CONDA_ADVICE);
    return run(conda, ['create', '-y', '-q', '-p', target, '--override-channels', '-c', 'conda-forge', PACKAGE]);
  });
  const bin = join(prefix, 'bin');
  const gitea = join(bin, 'gitea');
  const config = join(folder, 'app.ini');
  await writeFile(config, settings(folder, port));
  if (ACCOUNT) for (const path of [folder, config]) await chown(path, ACCOUNT.uid, ACCOUNT.gid);
  const env = { PATH: bin + delimiter + process.env.PATH, HOME: folder, GITEA_WORK_DIR: folder };
  const options = { ...ACCOUNT, cwd: folder, env };

  await run(gitea, ['-c', config, 'migrate'], options);
  const user = ['--username', LOGIN.name, '--password', LOGIN.password, '--email', 'robin@example.com'];
  await run(gitea, ['-c', config, 'admin', 'user', 'create', ...user, '--must-change-password=false'], options);
  const url = `http://127.0.0.1:${port}`;
  const stop = await startServer(url, gitea, ['-c', config, 'web'], options);
  try {
    await fillGitea(url);
    const database = await seeded(join(folder, 'data.db'), QUERIES);
    const repository = join(folder, 'repositories', `${REPOSITORY}.git`);
    const git = async (...args: string[]) => (await run(join(bin, 'git'), ['-C', repository, ...args], options)).stdout;
    const head = (await git('rev-parse', 'main')).trim();
    return {
      url,
      login: { path: '/user/login', name: '#user_name', password: '#password' },
      async state() {
        const state = await database.state();
        for (const file of (await git('ls-tree', '-r', '--name-only', 'main')).trim().split('\n'))
          state[`file ${file}`] = { text: await git('show', `main:${file}`) };
        return state;
      },
      async reset() {
        await git('update-ref', 'refs/heads/main', head);
        await database.reset();
      },
      stop,
    };
  } catch (error) {
    await stop();
    throw error;
  }
};
