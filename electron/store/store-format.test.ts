import fc from 'fast-check';
import { expect, it } from 'vitest';
import { parseStore, serialiseStore } from './store-format';

const parse = (text, previous = new Map()) => parseStore(Buffer.from(text), previous);
const valuesOf = (entries) => Object.fromEntries([...entries].map(([key, { value }]) => [key, value]));
const written = (entries) => Buffer.concat(serialiseStore(entries)).toString();

it('reads and writes any store as JSON does, whatever its layout', async () => {
  const awkward = fc.oneof(fc.string(), fc.constantFrom('": ', '},\n  "', '\n}', '小薇', '__proto__'));
  const row = fc.oneof(fc.dictionary(awkward, fc.oneof(awkward, fc.jsonValue())), fc.jsonValue());
  const property = fc.asyncProperty(
    fc.dictionary(awkward, row),
    fc.constantFrom(0, 2, 4, '\t'),
    async (store, indent) => {
      const text = JSON.stringify(store, null, indent);
      const entries = await parse(text);
      expect(JSON.stringify(valuesOf(entries))).toBe(JSON.stringify(store));
      expect(written(entries)).toBe(JSON.stringify(store, null, 2));
    },
  );
  await fc.assert(property, { seed: 7, numRuns: 300 });
});

it('never takes a store that was cut off for a whole one', async () => {
  const text = JSON.stringify({ a: { b: { c: 1 } }, d: { e: [] }, f: {} }, null, 2);
  for (let length = 0; length < text.length; length++)
    expect(await parse(text.slice(0, length))).toHaveProperty('code');
});

it.each(['{\n  "a": {},\n}', '{\n  "a": {}\n  // note\n}'])(
  'names the line at which %j stops being JSON',
  async (text) => {
    expect(await parse(text)).toEqual({ code: 'store.notJsonAt', values: { line: 3 } });
  },
);

it('reads a byte order mark and CRLF', async () => {
  expect(valuesOf(await parse('\ufeff{\r\n  "a": {\r\n    "b": 1\r\n  }\r\n}\r\n'))).toEqual({ a: { b: 1 } });
});

it('keeps the bytes and the identity of rows that did not change', async () => {
  const text = '{\n  "a": {"big": 12345678901234567890},\n  "b": {"n": 1}\n}';
  const first = await parse(text);
  const second = await parse(text.replace('"n": 1', '"n": 2'), first);
  expect(second.get('a').value).toBe(first.get('a').value);
  expect(written(second)).toBe(text.replace('"n": 1', '"n": 2'));
});
