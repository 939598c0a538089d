import type { Config } from './schema';

/** Keeps a rule's answers for as long as their config lives, since a listing asks the same for thousands of rows. */
export function remembered<Question extends readonly (string | undefined)[], Answer>(
  rule: (config: Config, ...question: Question) => Answer,
): (config: Config, ...question: Question) => Answer {
  const byConfig = new WeakMap<Config, Map<string, Answer>>();
  return (config, ...question) => {
    let answers = byConfig.get(config);
    if (!answers) {
      answers = new Map();
      byConfig.set(config, answers);
    }
    const key = JSON.stringify(question);
    if (!answers.has(key)) answers.set(key, rule(config, ...question));
    return answers.get(key) as Answer;
  };
}
