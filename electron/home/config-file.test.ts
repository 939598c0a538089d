// biome-ignore-all lint/suspicious/noTemplateCurlyInString: these are the config's own variables
import { join, sep } from 'node:path';
import { expect, it } from 'vitest';
import { say } from '../../shared/words';
import { openHome, tempHome } from '../testing/open-home';
import { loadConfig } from './config-file';

function load(config, files = {}, env = {}) {
  const { dir } = tempHome({ config, files });
  const loaded = loadConfig(dir, { path: join(dir, 'openclaw.json'), away: false }, 'json', env);
  return { ...loaded, problem: loaded.problem && say(loaded.problem).replaceAll(dir + sep, '') };
}

it('reads JSON5 with a byte order mark, CRLF and comments', () => {
  const { config, problem } = load("\ufeff// 注释\r\n{session: {dmScope: 'per-peer', idleMinutes: 5,},}\r\n");
  expect([problem, config.session]).toEqual([null, { dmScope: 'per-peer', idleMinutes: 5 }]);
});

it('merges includes deeply, joins lists, and lets later files and then siblings win', () => {
  const { config } = load("{session: {$include: ['a.json', 'sub/b.json'], reset: {atHour: 7}}}", {
    'a.json': "{reset: {atHour: 5, mode: 'daily'}, resetTriggers: ['/a'], dmScope: 'main'}",
    'sub/b.json': "{$include: 'c.json', resetTriggers: ['/b']}",
    'sub/c.json': "{dmScope: 'per-peer'}",
  });
  expect(config.session).toEqual({
    reset: { atHour: 7, mode: 'daily' },
    resetTriggers: ['/a', '/b'],
    dmScope: 'per-peer',
  });
});

it('fills variables from the environment and then .env, and warns of an unset one', () => {
  const resetTriggers = ['${A}', '${B}', '$${A}', '${UNSET}'];
  const { config, warnings } = load(
    { session: { resetTriggers } },
    { '.env': '\ufeffB="file"\r\nA=file\r\n' },
    { A: 'env' },
  );
  expect(config.session.resetTriggers).toEqual(['env', 'file', '${A}', '${UNSET}']);
  expect(warnings.map((each) => say(each))).toEqual([
    'session.resetTriggers[3] uses the variable UNSET, which is not set.',
  ]);
});

it.each([
  ['{\n  session: {,}\n}', {}, 'openclaw.json, line 2, column 13'],
  ['', {}, 'openclaw.json, line 1'],
  ['{session: {dmscope: "main"}}', {}, 'session.dmscope is not valid (unknown key)'],
  ['{session: {reset: {atHour: 24}}}', {}, 'session.reset.atHour is not valid'],
  ['{session: {reset: {mode: "none"}}}', {}, 'session.reset.mode is not valid'],
  ['{session: {maintenance: {pruneAfter: "2w"}}}', {}, 'session.maintenance.pruneAfter is not valid'],
  ['{agents: {list: [{id: "a"}]}, bindings: [{agentId: "b", match: {channel: "x"}}]}', {}, 'bindings[0].agentId'],
  ['{$include: "a.json"}', { 'a.json': '{\n\n oops' }, 'a.json, line 3'],
  ['{$include: "a.json"}', { 'a.json': '{$include: "openclaw.json"}' }, 'includes itself'],
  ['{$include: "gone.json"}', {}, 'gone.json cannot be read'],
  ['{$include: "../elsewhere.json"}', {}, "outside the config's folder"],
  [`{a: ${'['.repeat(200)}${']'.repeat(200)}}`, {}, 'nested more than 100 levels'],
  ['{$include: "a.json"}', { 'a.json': Buffer.from('\ufeff{}', 'utf16le') }, 'not UTF-8'],
  ['{$include: "a.json"}', { 'a.json': ' '.repeat(3_000_000) }, 'larger than the limit'],
])('names the cause of problem %#', (config, files, message) => {
  expect(load(config, files).problem).toContain(message);
});

it('still lists sessions under a bad config, with no reset made up, and writes nothing', async () => {
  const { backend, files } = await openHome({
    config: { session: { store: '~/kept/{agentId}.json', reset: { atHour: 99 } } },
    files: { 'kept/main.json': JSON.stringify({ 'agent:main:main': { sessionId: 's1', updatedAt: 1 } }) },
  });
  const before = files.snapshot();
  expect(await backend.call('sessions.list', {})).toMatchObject([{ sessionId: 's1', reset: null }]);
  await expect(backend.call('sessions.reset', { key: 'main' })).rejects.toMatchObject({ code: 'config-invalid' });
  await expect(backend.call('sessions.route', { channel: 'x', chatType: 'direct', peerId: '1' })).rejects.toThrow(
    'atHour',
  );
  expect(files.snapshot()).toEqual(before);
});
