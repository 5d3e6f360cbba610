import { lusolve } from 'mathjs';

export interface Example {
  inputs: number[];
  /** From 0 to 1. */
  label: number;
  weight: number;
}

const STEPS = 8;

/** Logistic regression with a penalty on the squared coefficients, by Newton's method. */
export function fitLogistic(examples: Example[], penalty: number): number[] {
  let coefficients = examples[0]?.inputs.map(() => 0) ?? [];
  for (let step = 0; step < STEPS; step++) {
    const rows = examples.map(({ inputs, label, weight }) => {
      const chance = 1 / (1 + Math.exp(-inputs.reduce((sum, input, i) => sum + input * (coefficients[i] ?? 0), 0)));
      return { inputs, error: weight * (label - chance), curve: weight * chance * (1 - chance) };
    });
    const slope = coefficients.map((coefficient, i) =>
      rows.reduce((sum, { inputs, error }) => sum + error * (inputs[i] ?? 0), -penalty * coefficient),
    );
    const curvature = coefficients.map((_, i) =>
      coefficients.map((_, j) =>
        rows.reduce(
          (sum, { inputs, curve }) => sum + curve * (inputs[i] ?? 0) * (inputs[j] ?? 0),
          i === j ? penalty : 0,
        ),
      ),
    );
    const change = (lusolve(curvature, slope) as number[][]).flat();
    coefficients = coefficients.map((coefficient, i) => coefficient + (change[i] ?? 0));
  }
  return coefficients;
}
