import type { core } from 'zod';
import { own } from './values';
import { reason, say, type Text } from './words';
import { expectedWords } from './words/expected';

type Issue = core.$ZodIssue;

/** A schema's own message, as a code that `describeIssue` can say in any language. */
export function expecting(code: keyof typeof expectedWords): string {
  return code;
}

function describeBound(issue: core.$ZodIssueTooBig | core.$ZodIssueTooSmall): Text {
  const big = issue.code === 'too_big';
  const limit = Number(big ? issue.maximum : issue.minimum);
  if (issue.origin === 'string' || issue.origin === 'array') {
    if (!big && limit === 1) return reason('expected.filled');
    if (issue.origin === 'string') return reason(big ? 'expected.shorter' : 'expected.longer', { limit });
    return reason(big ? 'expected.fewer' : 'expected.more', { limit });
  }
  if (issue.inclusive === false) return reason(big ? 'expected.below' : 'expected.above', { limit });
  return reason(big ? 'expected.atMost' : 'expected.atLeast', { limit });
}

function wordFor(code: string): Text | undefined {
  return own(expectedWords, code) && { code: code as keyof typeof expectedWords };
}

function describeAlternatives(alternatives: readonly (readonly Issue[])[]): Text {
  const described = alternatives.map(([issue]) => describeIssue(issue));
  const [first, ...rest] = new Map(described.map((text) => [say(text), text])).values();
  return rest.reduce<Text>(
    (earlier, second) => reason('expected.either', { first: earlier, second }),
    first ?? reason('expected.other'),
  );
}

/** What a value should have been, in our words and not the validator's. */
export function describeIssue(issue: Issue | undefined): Text {
  const named = issue && wordFor(issue.message);
  if (named) return named;
  switch (issue?.code) {
    case 'unrecognized_keys':
      return reason('expected.knownKey');
    case 'invalid_type':
      return wordFor(`expected.${issue.expected === 'record' ? 'object' : issue.expected}`) ?? reason('expected.other');
    case 'invalid_value':
      return reason('expected.oneOf', { choices: issue.values.map((value) => JSON.stringify(value)).join(' / ') });
    case 'too_big':
    case 'too_small':
      return describeBound(issue);
    case 'invalid_union':
      return describeAlternatives(issue.errors);
    default:
      return reason('expected.other');
  }
}
