import type { Answers, Question } from '@/schema/tables/files';

/** Thrown where reading cannot go on without an answer. */
export class Unanswered extends Error {
  constructor(readonly question: Question) {
    super(question.text);
  }
}

/** Gives the user's answer. Without one, it notes the question and gives the first option, to find further questions. */
export type Ask = <Value extends string>(id: string, text: string, options: [Value, string][]) => Value;

export function asker(answers: Answers, prefix: string, open: Question[]): Ask {
  return <Value extends string>(topic: string, text: string, options: [Value, string][]): Value => {
    const id = prefix + topic;
    const values = options.map(([value]) => value);
    const answer = values.find((value) => value === answers[id]);
    if (answer === undefined && !open.some((question) => question.id === id)) {
      open.push({ id, text, options: options.map(([value, label]) => ({ value, label })) });
    }
    return answer ?? (values[0] as Value);
  };
}
