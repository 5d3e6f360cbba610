import { join } from 'node:path';
import { installed, PYTHON_ADVICE, python, run } from './jobs/apps/application';

/** An interpreter that has these packages from PyPI. They are installed the first time. */
export async function pythonWith(packages: string[]) {
  const venv = await installed(packages, async (folder) => {
    await run(python(), ['-m', 'venv', '--clear', folder])
      .then(() => run(join(folder, 'bin', 'pip'), ['install', '--quiet', ...packages]))
      .catch((error) => {
        throw new Error(`${error.message}\n${PYTHON_ADVICE}`);
      });
  });
  return join(venv, 'bin', 'python');
}
