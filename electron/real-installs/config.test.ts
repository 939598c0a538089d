// biome-ignore-all lint/suspicious/noTemplateCurlyInString: these are the config's own variables
import { readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import type { Backend } from '../../shared/api';
import { type Reason, say } from '../../shared/words';
import { resolveStateDir } from '../home/location';
import { backendOn, openHome, tempHome } from '../testing/open-home';

const ISOLATED = { session: { dmScope: 'per-peer' } };
const OWN_KEY = 'agent:main:direct:7';

/** The header of a database at the schema version from which sessions are kept in it. */
const NEWER_HOME = { 'state/openclaw.sqlite': Buffer.concat([Buffer.alloc(63), Buffer.from([2])]) };

const keyOfDirect = async (backend: Backend): Promise<string> =>
  (await backend.call('sessions.route', { channel: 'telegram', chatType: 'direct', peerId: '7' })).sessionKey;

async function configState(backend: Backend): Promise<{ problem: string | null; notes: string[] }> {
  const { configProblem, configWarnings } = await backend.call('home.state', {});
  return { problem: configProblem && say(configProblem), notes: configWarnings.map((note: Reason) => say(note)) };
}

describe('a retired key', () => {
  it.each([
    ['parentForkMaxTokens', { parentForkMaxTokens: 100_000 }],
    ['heartbeatIdleMinutes', { heartbeatIdleMinutes: 120 }],
    ['maintenance.rotateBytes', { maintenance: { rotateBytes: '10mb' } }],
  ])('is ignored with a note, and the other rules hold: %s', async (path, retired) => {
    const { backend } = await openHome({ config: { session: { ...ISOLATED.session, ...retired } } });
    expect(await keyOfDirect(backend)).toBe(OWN_KEY);
    const note = expect.stringContaining(`session.${path} is ignored`);
    expect(await configState(backend)).toEqual({ problem: null, notes: [note] });
    const { findings } = await backend.call('health.audit', {});
    expect(findings.map(({ checkId }) => checkId)).toContain('config.warnings');
  });

  it('is noted only on a home whose OpenClaw has retired it', async () => {
    const config = { session: { typingMode: 'never' } };
    expect((await configState((await openHome({ config })).backend)).notes).toEqual([]);
    expect((await configState((await openHome({ config, files: NEWER_HOME })).backend)).notes).toEqual([
      expect.stringContaining('session.typingMode is ignored'),
    ]);
  });

  it('stays in the file through a save, and cannot be added by one', async () => {
    const { files, backend } = await openHome({ config: { session: { parentForkMaxTokens: 1 } } });
    const edits = [{ path: ['session', 'dmScope'], value: 'per-peer' }];
    await backend.call('rules.save', { edits, ...(await backend.call('rules.diff', { edits })) });
    expect(JSON.parse(readFileSync(join(files.dir, 'openclaw.json'), 'utf8'))).toEqual({
      session: { parentForkMaxTokens: 1, dmScope: 'per-peer' },
    });
    const adding = [{ path: ['session', 'heartbeatIdleMinutes'], value: 5 }];
    await expect(backend.call('rules.diff', { edits: adding })).rejects.toThrow('retired');
  });
});

it('takes the older group policy "allowall" from Feishu, and from no other channel', async () => {
  const problemWith = async (channel: string): Promise<string | null> => {
    const settings = { groupPolicy: 'allowall', accounts: { work: { groupPolicy: 'allowall' } } };
    return (await configState((await openHome({ config: { channels: { [channel]: settings } } })).backend)).problem;
  };
  expect(await problemWith('feishu')).toBeNull();
  expect(await problemWith('telegram')).toContain('channels.telegram.groupPolicy is not valid');
});

describe.each(['clawdbot', 'moldbot', 'moltbot'])('the earlier name %s', (name) => {
  const files = { [`${name}.json`]: JSON.stringify(ISOLATED) };

  it('is read as the config, unless there is an openclaw.json', async () => {
    expect(await keyOfDirect((await openHome({ files })).backend)).toBe(OWN_KEY);
    expect(await keyOfDirect((await openHome({ files, config: {} })).backend)).toBe('agent:main:main');
  });

  it('is found as the state folder', async () => {
    const user = tempHome({ files: { [`.${name}/${name}.json`]: JSON.stringify(ISOLATED) } });
    const stateDir = resolveStateDir(undefined, { OPENCLAW_HOME: user.dir });
    expect(await keyOfDirect(await backendOn(user, { stateDir }))).toBe(OWN_KEY);
  });

  it('is waited for when it goes away', async () => {
    const home = await openHome({ files, rows: { [OWN_KEY]: { sessionId: 'a' } } });
    rmSync(join(home.files.dir, `${name}.json`));
    expect((await configState(home.backend)).problem).toContain(`${name}.json is missing`);
  });
});

describe('a wrong value', () => {
  const problemOf = async (session: object, files = {}): Promise<string | null> =>
    (await configState((await openHome({ config: { session }, files })).backend)).problem;
  const off = { mode: 'off' };

  it.each([{ reset: off }, { resetByType: { group: off } }, { resetByChannel: { discord: off } }])(
    'is offered only the modes that this home accepts: %j',
    async (session) => {
      expect(await problemOf(session)).toContain('(expected "daily" / "idle")');
      expect(await problemOf(session, NEWER_HOME)).toContain('(expected "daily" / "idle" / "none")');
    },
  );

  it('is not offered a disk budget of false on an older home', async () => {
    const session = { maintenance: { maxDiskBytes: true } };
    expect(await problemOf(session)).toContain('(expected text, or a number)');
    expect(await problemOf(session, NEWER_HOME)).toContain('expected false');
  });

  it.each([
    { reset: { mode: 'none' } },
    { maintenance: { maxDiskBytes: false } },
    { maintenance: { preserveRecent: 'soon' } },
    { groupScope: 'any' },
  ])('is put down to the version where no spelling would do: %j', async (session) => {
    expect(await problemOf(session)).toContain('only OpenClaw 2026.8 and later');
  });
});

it('tells apart the agents whose heartbeats go nowhere', async () => {
  const agents = { defaults: { heartbeat: { every: '30m', target: 'last' } }, list: [{ id: 'main' }, { id: 'desk' }] };
  const { backend } = await openHome({ config: { ...ISOLATED, agents } });
  const { findings } = await backend.call('health.audit', {});
  const nowhere = findings.filter(({ checkId }) => checkId === 'heartbeat.goes_nowhere');
  expect(nowhere.map(({ evidence }) => evidence[0])).toEqual(['agent:main:main', 'agent:desk:main']);
});

describe('.env', () => {
  const config = { session: { dmScope: '${SCOPE}' } };

  it.each([
    ['a line of spaces', 'A=1\n   \nSCOPE=per-peer\n'],
    ['an indented comment', 'A=1\n  # the scope\nSCOPE=per-peer\n'],
    ['a tab before the name', 'A=1\n\tSCOPE=per-peer\n'],
    ['export, quotes and a comment', 'export SCOPE = "per-peer" # apart\r\n'],
    ['a byte order mark and no last line end', '\ufeffSCOPE=per-peer'],
    ['a line that is no variable', 'my keys\nSCOPE=per-peer\n'],
  ])('is read with %s', async (_, text) => {
    expect(await keyOfDirect((await openHome({ config, files: { '.env': text } })).backend)).toBe(OWN_KEY);
  });

  it.each([
    ['UTF-16', Buffer.from('\ufeffSCOPE=per-peer\nKEY=hush-hush', 'utf16le')],
    ['UTF-16 with no mark', Buffer.from('SCOPE=per-peer\nKEY=hush-hush', 'utf16le')],
  ])('is named in %s, with none of its values, and read once it is mended', async (_, bytes) => {
    const { files, backend } = await openHome({
      config: { session: { ...config.session, store: '~/kept.json' } },
      files: { '.env': bytes, 'kept.json': JSON.stringify({ [OWN_KEY]: { sessionId: 'a' } }) },
    });
    expect((await configState(backend)).problem).toBe(
      `${join(files.dir, '.env')} is not UTF-8 text. Save it as UTF-8.`,
    );
    const told = [await backend.call('home.state', {}), await backend.call('health.audit', {})];
    expect(JSON.stringify(told)).not.toContain('hush');
    expect(await backend.call('sessions.list', {})).toMatchObject([{ key: OWN_KEY }]);

    files.write('.env', 'SCOPE=per-peer');
    expect((await configState(backend)).problem).toBeNull();
    expect(await keyOfDirect(backend)).toBe(OWN_KEY);
  });

  it('is named in Windows-1252, and its other variables still count', async () => {
    const bytes = Buffer.from('# clé\nSCOPE=per-peer\nKEY=hush-hushé', 'latin1');
    const { files, backend } = await openHome({ config, files: { '.env': bytes } });
    const state = await backend.call('home.state', {});
    expect(state.configWarnings).toEqual([{ code: 'config.notUtf8', values: { file: join(files.dir, '.env') } }]);
    expect(JSON.stringify([state, await backend.call('health.audit', {})])).not.toContain('hush');
    expect(await keyOfDirect(backend)).toBe(OWN_KEY);
  });

  it('has its missing variable named, where that leaves a value wrong', async () => {
    const { backend } = await openHome({ config, files: { '.env': '' } });
    expect((await configState(backend)).problem).toBe('session.dmScope uses the variable SCOPE, which is not set.');
  });

  it('is passed over where it is a folder', async () => {
    const { backend } = await openHome({ config: ISOLATED, files: { '.env/pyvenv.cfg': '' } });
    expect(await keyOfDirect(backend)).toBe(OWN_KEY);
  });
});
