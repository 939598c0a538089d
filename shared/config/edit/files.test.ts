import fc from 'fast-check';
import JSON5 from 'json5';
import { describe, expect, it } from 'vitest';
import { diffConfig } from './diff';
import { applyEdits, editsBetween } from './edits';
import { editConfigFiles } from './files';

const variable = (name) => `\${${name}}`;

function edit(texts, edits, env = {}) {
  const read = (path) => ({ file: path, text: texts[path] });
  const list = Object.entries(edits).map(([path, value]) => ({ path: path.split('.'), value }));
  return editConfigFiles({ file: 'root', text: texts.root, read, env }, list);
}
const textsAfter = (...args) => Object.fromEntries(edit(...args).files.map(({ file, after }) => [file, after]));
const edited = (text, edits, env) => textsAfter({ root: text }, edits, env).root;

describe('editing a config file', () => {
  it('changes only the bytes of the value', () => {
    const text = `\uFEFF// 潮 🌊\r\n{\r\n\ttoken: '${variable('T')}', /* a, b } */\r\n\tsession: { reset: { atHour: 4 /* dawn */ } },\r\n}`;
    expect(edited(text, { 'session.reset.atHour': 6 }, { T: 'secret' })).toBe(text.replace(': 4', ': 6'));
  });

  it.each([
    ['plain JSON', '{\n    "a": 1\n}\n', '{\n    "a": 1,\n    "s": {\n        "k": "v"\n    }\n}\n'],
    ['JSON5', "{\r\n\ta: 'x', // why\r\n}", "{\r\n\ta: 'x', // why\r\n\ts: {\r\n\t\tk: 'v',\r\n\t},\r\n}"],
    [
      'a comment after the last value',
      '{\n  s: {\n    a: 1 // why\n  }\n}',
      '{\n  s: {\n    a: 1, // why\n    k: "v"\n  }\n}',
    ],
    ['one line', '{ s: { a: 1 } }', '{ s: { a: 1, k: "v" } }'],
    ['an empty object', '{\n  s: {}\n}', '{\n  s: {\n    k: "v"\n  }\n}'],
    ['only a comment', '{\n  // none yet\n}', '{\n  // none yet\n  "s": {\n    "k": "v"\n  }\n}'],
  ])('adds a key in the style of %s', (_, text, expected) => {
    expect(edited(text, { 's.k': 'v' })).toBe(expected);
  });

  it.each([
    ['{\n  "a": 1,\n  "k": 2\n}', '{\n  "a": 1\n}'],
    ['{\n  // why\n  k: 2, // so\n  a: 1,\n}', '{\n  // why\n  // so\n  a: 1,\n}'],
    ['{ a: 1, k: 2 }', '{ a: 1 }'],
    ['{ k: 1, a: 1, k: 2, }', '{ a: 1, }'],
  ])('removes a key from %j', (text, expected) => {
    expect(edited(text, { k: null })).toBe(expected);
  });

  it('keeps the other items of a list as they are written', () => {
    const text = `{ ids: [\n  51, // Ana\n  '${variable('BO')}',\n  'gone',\n] }`;
    expect(edited(text, { ids: ['51', '52', '53', '54'] }, { BO: '52' })).toBe(
      text.replace("'gone',", "'53',\n  '54',"),
    );
    expect(edited(text, { ids: ['52', '51'] }, { BO: '52' })).not.toContain('52');
  });

  it('does not spell out a variable when its object is set again', () => {
    const text = `{ bot: { token: "${variable('T')}", on: false } }`;
    expect(edited(text, { bot: { token: 'secret', on: true } }, { T: 'secret' })).toBe(text.replace('false', 'true'));
  });

  it('edits a value in the included file where it lives, and adds its siblings there', () => {
    const texts = { root: '{ session: { $include: "s" } }', s: '{ reset: { atHour: 4 } }' };
    expect(textsAfter(texts, { 'session.reset.atHour': 5, 'session.dmScope': 'main' })).toEqual({
      root: texts.root,
      s: '{ reset: { atHour: 5 }, dmScope: "main" }',
    });
  });

  it('sets the layer that wins, removes from all, and follows a list across files', () => {
    const texts = { root: '{ $include: ["a"], x: 2, y: 2, l: [2] }', a: '{ x: 1, y: 1, l: [1] }' };
    expect(textsAfter(texts, { x: 3, y: null, l: [2, 3] })).toEqual({
      root: '{ $include: ["a"], x: 3, l: [2, 3] }',
      a: '{ x: 1, l: [] }',
    });
  });

  it('refuses to change a file that is also included elsewhere', () => {
    const texts = { root: '{ a: { $include: "s" }, b: { $include: "s" } }', s: '{ x: 1 }' };
    expect(() => edit(texts, { 'a.x': 2 })).toThrow(/other settings/);
  });

  it('turns any config into any other, and plain JSON stays JSON', () => {
    const key = fc.constantFrom('a', 'b', 'constructor', 'x y', '名');
    const { record } = fc.letrec((tie) => ({
      value: fc.oneof({ maxDepth: 3 }, fc.nat(3), fc.constantFrom('', "it's", '"//', '🌊'), tie('list'), tie('record')),
      list: fc.array(tie('value'), { maxLength: 4 }),
      record: fc.dictionary(key, tie('value'), { maxKeys: 4 }),
    }));
    const commented = (value) => JSON5.stringify(value, null, 2).replaceAll('\n', ' // c\r\n');
    const layout = fc.constantFrom(
      [JSON.stringify, JSON.parse],
      [(value) => JSON.stringify(value, null, '\t'), JSON.parse],
      [commented, JSON5.parse],
    );
    fc.assert(
      fc.property(record, record, layout, (from, to, [print, parse]) => {
        const edits = editsBetween(from, to);
        const [file] = editConfigFiles({ file: 'root', text: print(from), read: () => {}, env: {} }, edits).files;
        expect(JSON.stringify(parse(file.after)).length).toBe(JSON.stringify(to).length);
        expect(editsBetween(parse(file.after), to)).toEqual([]);
        expect(editsBetween(applyEdits(from, edits), to)).toEqual([]);
      }),
      { seed: 5, numRuns: 500 },
    );
  });
});

describe('the diff', () => {
  const shown = (...args) =>
    diffConfig(edit(...args)).flatMap(({ hunks }) => hunks.flat().map((line) => `${line.kind} ${line.text.trim()}`));

  it('masks secrets in changed lines, context lines, comments and addresses', () => {
    const root = `{\n// botToken: "old-one"\nurl: "https://me:pw@host/?key=k1",\nbotToken: "first",\napiKey: "${variable('K')}",\npassword: 'near',\n}`;
    expect(shown({ root }, { botToken: 'second' })).toEqual([
      'same {',
      'same // botToken: ••••••',
      'same url: "https://••••••@host/?key=••••••",',
      'removed botToken: "••••••",',
      'added botToken: "••••••",',
      `same apiKey: "${variable('K')}",`,
      "same password: '••••••',",
      'same }',
    ]);
  });

  it('masks a secret that is repeated inside another value', () => {
    const root = '{ botToken: "12:abcdefg", url: "https://host/bot12:abcdefg/x" }';
    expect(shown({ root }, { on: true }).join()).not.toContain('abcdefg');
  });

  it('masks an included file by the key that it hangs from', () => {
    const texts = { root: '{ headers: { $include: "h" } }', h: '{ a: "hidden" }' };
    expect(shown(texts, { 'headers.b': 1 }).join()).not.toContain('hidden');
  });
});
