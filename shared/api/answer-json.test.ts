import fc from 'fast-check';
import { expect, it } from 'vitest';
import { runAtOnce } from '../testing/run-at-once';
import { answerJson } from './answer-json';

const leaf = fc.oneof(fc.jsonValue(), fc.constant(undefined), fc.date());
const list = fc
  .tuple(fc.nat(350), leaf)
  .map(([length, item]) => Array.from({ length }, (_, at) => (at % 3 ? item : at)));

it('gives what JSON.stringify gives', () => {
  const answer = fc.record({ result: fc.dictionary(fc.string(), fc.oneof(leaf, list, fc.array(fc.record({ list })))) });
  const property = fc.property(answer, (value) => {
    expect(runAtOnce(answerJson('archive.list', value)).join('')).toBe(JSON.stringify(value));
  });
  fc.assert(property, { seed: 1, numRuns: 200 });
});

it('pauses in a scan’s answer, and never in a list that events keep up to date', () => {
  const answer = { result: Array.from({ length: 1000 }, (_, at) => at) };
  expect(answerJson('archive.list', answer).next().done).toBe(false);
  expect(answerJson('sessions.list', answer).next()).toEqual({ done: true, value: [JSON.stringify(answer)] });
});
