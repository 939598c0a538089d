import { chmodSync, lstatSync, readdirSync, readFileSync, renameSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { parseConfig } from '../../shared/config/schema';
import { draftConfig } from '../../shared/draft/config';
import { DAY_MS, HOUR_MS, MINUTE_MS } from '../../shared/time/units';
import { directRow, transcriptFrom } from '../testing/direct-chats';
import { NOON, openHome } from '../testing/open-home';
import { isPosix, modeOf } from '../testing/system';

const draft = (changes) => ({
  edits: Object.entries(changes).map(([path, value]) => ({ path: ['session', ...path.split('.')], value })),
});
const save = async (backend, changes) =>
  backend.call('rules.save', { ...draft(changes), ...(await backend.call('rules.diff', draft(changes))) });
const read = (files, name = 'openclaw.json') => readFileSync(join(files.dir, name), 'utf8');
const keys = ({ items }) => items.map(({ key }) => key);
const ids = ({ peers }) => peers.map(({ peerId }) => peerId).sort();
const isolated = { session: { dmScope: 'per-channel-peer' } };

describe('saving rules', () => {
  const root = `// mine\n{\n  hooks: { token: "\${HOOK}" },\n  session: { $include: "./session.json5" },\n}\n`;
  const included = '\uFEFF{\r\n  reset: { atHour: 4 }, // before dawn\r\n}\r\n';

  it('changes only the bytes of the value, after a diff, with a backup, and writes out no secret', async () => {
    const { files, backend } = await openHome({
      config: root,
      files: { 'session.json5': included, '.env': 'HOOK=hush-hush' },
    });
    const before = files.snapshot();
    const diff = await backend.call('rules.diff', draft({ 'reset.atHour': 6 }));
    expect(files.snapshot()).toEqual(before);
    expect(diff.files).toMatchObject([{ file: join(files.dir, 'session.json5') }]);

    const { backups } = await backend.call('rules.save', { ...draft({ 'reset.atHour': 6 }), ...diff });
    expect(read(files)).toBe(root);
    expect(read(files, 'session.json5')).toBe(included.replace('4', '6'));
    expect(backups.map((path) => readFileSync(path, 'utf8'))).toEqual([included]);
    if (isPosix) expect(modeOf(backups[0])).toBe(0o600);
    expect(JSON.stringify([diff, { ...files.snapshot(), '.env': '' }])).not.toContain('hush-hush');
    expect((await backend.call('rules.read', {})).session).toEqual({ reset: { atHour: 6 } });
  });

  it('refuses if any of the files changed after the diff', async () => {
    const { files, backend } = await openHome({ config: root, files: { 'session.json5': included } });
    const diff = await backend.call('rules.diff', draft({ 'reset.atHour': 6 }));
    files.writeConfig(root.replace('mine', 'ours'));
    await expect(backend.call('rules.save', { ...draft({ 'reset.atHour': 6 }), ...diff })).rejects.toMatchObject({
      code: 'conflict',
    });
    expect(read(files, 'session.json5')).toBe(included);
  });

  it.runIf(isPosix)('keeps a link a link, and its file its mode', async () => {
    const { files, backend } = await openHome({ config: isolated });
    const [link, target] = ['openclaw.json', 'real.json'].map((name) => join(files.dir, name));
    renameSync(link, target);
    symlinkSync(target, link);
    chmodSync(target, 0o660);
    await save(backend, { dmScope: 'per-peer' });
    expect(lstatSync(link).isSymbolicLink()).toBe(true);
    expect(modeOf(target)).toBe(0o660);
    expect(JSON.parse(read(files, 'real.json'))).toEqual({ session: { dmScope: 'per-peer' } });
  });

  it('creates a private config where there is none', async () => {
    const { files, backend } = await openHome();
    expect(await save(backend, { dmScope: 'per-peer' })).toEqual({ backups: [] });
    expect(read(files)).toBe('{\n  "session": {\n    "dmScope": "per-peer"\n  }\n}\n');
    if (isPosix) expect(modeOf(join(files.dir, 'openclaw.json'))).toBe(0o600);
  });

  it('keeps the latest fifty backups', async () => {
    const old = Array.from({ length: 60 }, (_, index) => [`tidewatch/config-backups/2020-${100 + index}`, '{}']);
    const { files, backend } = await openHome({ config: isolated, files: Object.fromEntries(old) });
    await save(backend, { dmScope: 'main' });
    const names = readdirSync(join(files.dir, 'tidewatch/config-backups')).sort();
    expect([names.length, names[0]]).toEqual([50, '2020-111']);
  });

  it.each([
    [{ 'reset.atHour': 24 }, /session\.reset\.atHour/],
    [{ 'reset.mode': 'none' }, /2026\.8 and later/],
    [{ dmscope: 'main' }, /session\.dmscope.*unknown key/],
    [{ store: '/elsewhere' }, /session\.store/],
    [{ 'identityLinks.$include': ['x'] }, /cannot be used/],
  ])('writes nothing for %j, and says why', async (changes, why) => {
    const { files, backend } = await openHome({ config: isolated });
    const before = read(files);
    await expect(backend.call('rules.diff', draft(changes))).rejects.toThrow(why);
    await expect(backend.call('rules.save', { ...draft(changes), fingerprint: '' })).rejects.toThrow(why);
    expect(read(files)).toBe(before);
  });

  it('gives no rules and no preview from a broken config', async () => {
    const { backend } = await openHome({ config: '{ session: ' });
    await expect(backend.call('rules.read', {})).rejects.toMatchObject({ code: 'config-invalid' });
    await expect(backend.call('rules.preview', draft({}))).rejects.toMatchObject({ code: 'config-invalid' });
  });
});

it("refuses a setting that the home's newer OpenClaw has dropped", () => {
  const { edits } = draft({ 'resetByType.dm': { mode: 'idle' } });
  expect(draftConfig(parseConfig({}, 'json'), edits).session).toEqual({ resetByType: { dm: { mode: 'idle' } } });
  expect(() => draftConfig(parseConfig({}, 'sqlite'), edits)).toThrow(/do not accept session\.resetByType\.dm/);
});

describe('the preview of a draft', () => {
  const rows = {
    'agent:main:telegram:direct:111': directRow('telegram:111', NOON - 10 * MINUTE_MS, { totalTokens: 900 }),
    'agent:main:discord:direct:222': directRow('discord:222', NOON - 2 * HOUR_MS),
    'agent:main:telegram:direct:333': directRow('telegram:333', NOON - 3 * DAY_MS),
  };
  const previewOf = async (changes, layout = { config: isolated, rows }) =>
    (await openHome(layout)).backend.call('rules.preview', draft(changes));

  it('tells what expires at once from what only moves', async () => {
    const { expire, move, revive } = await previewOf({ 'reset.idleMinutes': 60 });
    expect(keys(expire)).toEqual(['agent:main:discord:direct:222']);
    expect(move.items).toMatchObject([
      { key: 'agent:main:telegram:direct:111', after: { dueAt: NOON + 50 * MINUTE_MS + 1 } },
    ]);
    expect(revive.count).toBe(0);
  });

  it('names an expired session that a longer rule would let go on', async () => {
    const { revive } = await previewOf({ reset: { mode: 'idle', idleMinutes: 10_080 } });
    expect(keys(revive)).toEqual(['agent:main:telegram:direct:333']);
  });

  it('shows the old key, the new key and the history that a new link leaves behind', async () => {
    const { strand, share } = await previewOf({ 'identityLinks.alice': ['telegram:111'] });
    expect(strand.items).toMatchObject([
      {
        oldKey: 'agent:main:telegram:direct:111',
        newKey: 'agent:main:telegram:direct:alice',
        finds: 'nothing',
        leftBehind: { startedAt: NOON - 10 * MINUTE_MS, tokens: 900, expired: false },
      },
    ]);
    expect(share.count).toBe(0);
  });

  it('counts linked ids as one person, and shares their session under per-peer alone', async () => {
    const link = { 'identityLinks.alice': ['telegram:111', 'discord:222'] };
    const apart = await previewOf(link);
    expect([apart.share.count, apart.mistakes.map(({ checkId }) => checkId)]).toEqual([
      0,
      ['session.identity_links.not_shared'],
    ]);
    const { share } = await previewOf({ ...link, dmScope: 'per-peer' });
    expect(share.items).toMatchObject([{ key: 'agent:main:direct:alice', peerCount: 2, people: 1 }]);
  });

  it('says who would share the main session, those who have yet to write too, and what could be retired', async () => {
    const config = { ...isolated, channels: { telegram: { dmPolicy: 'allowlist', allowFrom: [111, 'tg:444'] } } };
    const { share, cleanup, expire } = await previewOf({ dmScope: 'main', 'reset.idleMinutes': 1 }, { config, rows });
    expect(share.items.map(ids)).toEqual([['111', '222', '333', '444']]);
    expect(cleanup.retirable).toBe(3);
    expect(expire.count).toBe(0);
  });

  it('finds who would stop sharing in the transcript of the main session', async () => {
    const { separate, strand } = await previewOf(
      { dmScope: 'per-peer' },
      {
        rows: { 'agent:main:main': directRow('telegram:2', NOON) },
        files: {
          'agents/main/sessions/telegram-2.jsonl': transcriptFrom(['discord:1', 'webchat:me', 'telegram:2'], NOON),
        },
      },
    );
    expect(separate.items.map(ids)).toEqual([['1', '2']]);
    expect(strand.items.map(({ newKey }) => newKey).sort()).toEqual(['agent:main:direct:1', 'agent:main:direct:2']);
  });

  it('lists what cleanup would newly remove, and cleanup then plans the same', async () => {
    const archive = 'old.jsonl.reset.2026-06-01T00-00-00.000Z';
    const { backend } = await openHome({ config: isolated, rows, files: { [`agents/main/sessions/${archive}`]: 'x' } });
    const changes = { 'maintenance.pruneAfter': '2d' };
    const { cleanup } = await backend.call('rules.preview', draft(changes));
    const added = cleanup.added.items.map(({ id }) => id);
    expect(added).toEqual(['main/row/agent:main:telegram:direct:333', `main/file/${archive}`]);
    expect(cleanup).toMatchObject({ before: { rows: 0, erased: 0 }, after: { rows: 1, erased: 1 } });

    await save(backend, changes);
    const { plans } = await backend.call('cleanup.preview', {});
    expect(plans.flatMap(({ items }) => items.map(({ id }) => id))).toEqual(added);
  });
});
