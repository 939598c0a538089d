import { readFile } from 'node:fs/promises';
import { expect, it } from 'vitest';
import * as z from 'zod';
import { operations } from './api';
import { causeOf } from './causes';
import { attempt, parseInput, toFailure } from './failure';
import { say } from './words';

const failing = (code, fields = {}) => Object.assign(new Error(`${code}: raw words`), { code, ...fields });

it('words an error of the system in each language, with its place and its code', async () => {
  const { code, reason } = toFailure(await readFile('no-such-file').catch((error) => error));
  expect(code).toBe('internal');
  expect(say(reason)).toMatch(
    /^This could not be done \(there is no such file or folder: .*no-such-file, code ENOENT\)\.$/,
  );
  expect(say(reason, 'zh')).toMatch(/^操作未能完成（没有这个文件或文件夹：.*no-such-file，代码 ENOENT）。$/);
});

it.each([
  [failing('ENOENT', { path: 'out/a.md.1f.pages.tmp' }), 'there is no such file or folder: out, code ENOENT'],
  [failing('EBUSY', { path: 'C:\\a\\b.tmp', dest: 'C:\\a\\b' }), 'another program is using it: C:\\a\\b, code EBUSY'],
  [structuredClone(failing('EIO')), 'the disk reported a fault, code EIO'],
  [failing('ENOTFOUND', { hostname: 'a.test' }), 'the host name was not found: a.test, code ENOTFOUND'],
  [new TypeError('terminated', { cause: failing('UND_ERR_SOCKET') }), 'the connection was cut, code UND_ERR_SOCKET'],
  [new DOMException('aborted', 'TimeoutError'), 'no answer came in time, code TimeoutError'],
  ['Forbidden: s3cret', 'the other side said “Forbidden: [secret]”'],
  [new Error('odd s3cret'), 'technical detail: odd [secret]'],
])('gives the cause of %s', (error, said) => {
  expect(say(causeOf(error, ['s3cret']))).toBe(said);
});

it.each([
  [
    operations['sessions.rename'].input,
    { key: 'main', label: 'x'.repeat(513) },
    'label',
    '“名称”无效（最多 512 个字符）。',
  ],
  [
    z.object({ allowFrom: z.array(z.string().min(1)) }),
    { allowFrom: [''] },
    'allowFrom.0',
    '“人员名单”无效（不能为空）。',
  ],
  [z.object({ unheardOf: z.int() }), { unheardOf: 'x' }, 'unheardOf', '“所填内容”无效（应为数字）。'],
])(
  'names a refused field by its path for a program, and by its label for a person: %#',
  async (schema, input, field, said) => {
    const { error } = await attempt(() => parseInput(schema, input));
    expect(error.message.startsWith(`${field} is not valid (`)).toBe(true);
    expect(error.reason.values.field).toBe(field);
    expect(say(error.reason, 'zh')).toBe(said);
  },
);
