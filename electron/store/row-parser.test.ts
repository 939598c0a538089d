import fc from 'fast-check';
import { expect, it } from 'vitest';
import { rowParser } from './row-parser';

const asInStore = (row) => JSON.stringify(row, null, 2).replaceAll('\n', '\n  ');
const outcome = (parse) => {
  try {
    return JSON.stringify(parse());
  } catch {
    return 'refused';
  }
};

const list = fc.oneof(fc.constantFrom([], {}, [{ name: '小' }], { entries: [1] }, { entries: [1, 2] }), fc.jsonValue());
const report = fc.dictionary(fc.constantFrom('injectedWorkspaceFiles', 'skills', 'tools'), list, { minKeys: 1 });
const row = fc.dictionary(fc.constantFrom('systemPromptReport', 'other'), report, { minKeys: 1 }).map(asInStore);

it('agrees with JSON.parse on whole rows and on damaged ones', () => {
  const damaged = fc
    .tuple(
      row,
      fc.nat(),
      fc.nat(3),
      fc.constantFrom('', '"', ',', '}', ']', '\n      }', '\n      "tools": {\n      },'),
    )
    .map(([text, at, cut, put]) => text.slice(0, at % text.length) + put + text.slice((at % text.length) + cut));
  const property = fc.property(fc.array(fc.oneof(row, damaged), { maxLength: 40, size: 'max' }), (texts) => {
    const parse = rowParser();
    for (const bytes of texts.map((text) => Buffer.from(text)))
      expect(outcome(() => parse(bytes))).toBe(outcome(() => JSON.parse(bytes.toString())));
  });
  fc.assert(property, { seed: 11, numRuns: 200 });
});

it('holds a list that rows have in common once', () => {
  const parse = rowParser();
  const [first, other, again] = ['read', 'write', 'read'].map((name, generatedAt) => {
    const systemPromptReport = { generatedAt, injectedWorkspaceFiles: [{ name }], tools: { entries: [{ name }] } };
    return parse(Buffer.from(asInStore({ systemPromptReport }))).systemPromptReport;
  });
  expect(again.tools).toBe(first.tools);
  expect(again.injectedWorkspaceFiles).toBe(first.injectedWorkspaceFiles);
  expect([other.tools, again.generatedAt]).toEqual([{ entries: [{ name: 'write' }] }, 2]);
});
