import { expect, test } from 'vitest';
import { offeredTools, specOf } from '@/agent/model/setup';
import { DEFAULT_SETTINGS } from '@/schema/defaults';
import { testTool } from '@/tests/agent/harness';
import { TOOLS } from '@/tools/index';
import { toolbox } from '@/tools/toolbox';

const server = (name: string, size: number) => ({
  name,
  summary: `About ${name}`,
  tools: Array.from({ length: size }, (_, index) => testTool(`${name}_${index}`)),
});

function offered(servers: ReturnType<typeof server>[], toolsOff: string[] = [], specialist?: string) {
  const settings = { ...DEFAULT_SETTINGS, toolsOff };
  const role = specialist ? { task: '', specialist } : undefined;
  return offeredTools(toolbox({ builtIn: TOOLS, servers, remotes: [] }, settings, role), settings).map(specOf);
}

test('a small server is offered whole, and a large one adds one line', () => {
  const tools = offered([server('small', 3), server('large', 40)]);
  expect(tools.slice(TOOLS.length).map(({ name }) => name)).toEqual(['small_0', 'small_1', 'small_2']);
  expect(
    tools
      .find(({ name }) => name === 'delegate')
      ?.description.split('\n')
      .slice(1),
  ).toEqual(['large: About large']);
});

test('every tool of a server too large for one request is reached through some specialist', () => {
  const huge = server('huge', 300);
  const parts = ['huge_part1', 'huge_part2', 'huge_part3'].map((name) => offered([huge], ['huge_7'], name));
  expect(Math.max(...parts.map(({ length }) => length))).toBeLessThanOrEqual(128);
  expect(parts.flatMap((part) => part.slice(0, -1)).map(({ name }) => name)).toEqual(
    huge.tools.map(({ name }) => name).toSpliced(7, 1),
  );
});

test('with delegate switched off, a large server is offered directly', () => {
  expect(offered([server('large', 40)], ['delegate'])).toHaveLength(TOOLS.length - 1 + 40);
});
