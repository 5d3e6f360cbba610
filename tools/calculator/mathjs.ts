import { create, type MathJsInstance, parseDependencies, UnitDependencies } from 'mathjs';

let instance: MathJsInstance | undefined;

/** Only its grammar and its table of units: it evaluates nothing. Made on first use, to keep the worker's start quick. */
export function mathjs(): MathJsInstance {
  instance ??= create({ ...parseDependencies, ...UnitDependencies }, { number: 'BigNumber' });
  return instance;
}
