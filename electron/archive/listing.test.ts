import { describe, expect, it } from 'vitest';
import { archiveName } from '../../shared/sessions/file-names';
import { say } from '../../shared/words';
import { NOON, openHome } from '../testing/open-home';
import { transcriptText } from '../testing/temp-home';

const ANA = 'agent:main:telegram:direct:1';
const BO = 'agent:main:telegram:direct:2';
const at = (time) => Date.parse(`2026-06-09T${time}:00Z`);

function archive(
  files,
  id,
  { began = at('10:00'), ended = at('11:00'), kind = 'reset', turns = [`Words of ${id}`] } = {},
) {
  files.writeTranscript(
    kind ? archiveName(`${id}.jsonl`, kind, ended) : `${id}.jsonl`,
    transcriptText(id, began, turns),
  );
}

async function listed(backend, pick, input = {}) {
  const { conversations } = await backend.call('archive.list', input);
  return Object.fromEntries(conversations.map((each) => [each.sessionId, pick(each)]));
}

describe('the archive', () => {
  it("marks what it infers of OpenClaw's resets: likely daily, likely idle, or unexplained", async () => {
    const { files, backend } = await openHome({
      config: { session: { reset: { mode: 'daily', atHour: 4, idleMinutes: 120 } } },
      rows: { [ANA]: { sessionId: 'now', usageFamilySessionIds: ['dawn', 'gap', 'quick', 'now'] } },
    });
    archive(files, 'dawn', { began: at('03:45'), ended: at('04:05') });
    archive(files, 'gap', { began: at('09:00'), ended: at('15:00') });
    archive(files, 'quick', { began: at('15:00'), ended: at('15:02') });
    expect(await listed(backend, ({ ended }) => [say(ended.summary), ended.inferred])).toEqual({
      dawn: ['Likely daily', true],
      gap: ['Likely idle', true],
      quick: ['No rule explains this', true],
    });
  });

  it('gives the latest archives first when asked for a few, and counts the rest', async () => {
    const { files, backend } = await openHome();
    archive(files, 'a-old', { ended: at('11:00') });
    archive(files, 'b-new', { ended: at('13:00') });
    archive(files, 'c-mid', { ended: at('12:00') });
    expect(await backend.call('archive.list', { latest: 2 })).toMatchObject({
      conversations: [{ sessionId: 'b-new' }, { sessionId: 'c-mid' }],
      unread: 1,
    });
    expect(await backend.call('archive.list', {})).toMatchObject({ conversations: { length: 3 }, unread: 0 });
  });

  it('dates a conversation by its last message, however late the reset came', async () => {
    const { files, backend } = await openHome();
    archive(files, 'old', { began: at('01:00'), ended: at('23:00') });
    expect(await listed(backend, ({ activeAt }) => activeAt)).toEqual({ old: at('01:00') });
  });

  it('infers nothing while the config is broken', async () => {
    const { files, backend } = await openHome({ config: '{ session: ' });
    archive(files, 'old', { began: at('03:45'), ended: at('04:05') });
    expect(await listed(backend, ({ ended }) => say(ended.summary))).toEqual({ old: 'Reset' });
  });

  it('gives the recorded cause and owner of our own endings, even once the row is gone', async () => {
    const { files, backend } = await openHome({
      rows: { [ANA]: { sessionId: 'a', label: 'Ana' }, [BO]: { sessionId: 'b', label: 'Bo' } },
    });
    for (const id of ['a', 'b']) archive(files, id, { kind: null });
    await backend.call('sessions.reset', { key: ANA });
    await backend.call('sessions.delete', { sessions: [{ key: BO }] });
    expect(
      await listed(backend, ({ ended, owner }) => [say(ended.summary), ended.inferred, owner.name, owner.hasRow]),
    ).toEqual({
      a: ['Reset by hand', false, 'Ana', true],
      b: ['Deleted', false, 'Bo', false],
    });
    expect(await listed(backend, ({ opening }) => opening, { session: { key: ANA } })).toEqual({ a: 'Words of a' });
  });

  it('lists every kind of earlier conversation and nothing else, and takes owners from records alone', async () => {
    const { files, backend } = await openHome({
      rows: {
        [ANA]: { sessionId: 'live', usageFamilySessionIds: ['kin', 'disputed'] },
        [BO]: { sessionId: 'other', usageFamilySessionIds: ['disputed'] },
      },
    });
    archive(files, 'live', { kind: null });
    archive(files, 'live', { kind: 'bak' });
    for (const id of ['kin', 'disputed', 'traced']) archive(files, id);
    archive(files, 'gone', { kind: 'deleted' });
    archive(files, 'stray', { kind: null });
    archive(files, 'run', { kind: null, turns: ['[cron:brief Morning] Write it', 'Done'] });
    archive(files, 'beats', { turns: ['[OpenClaw heartbeat poll]', 'HEARTBEAT_OK'] });
    archive(files, 'mixed', { turns: ['[OpenClaw heartbeat poll]', 'HEARTBEAT_OK', 'A person'] });
    files.writeTranscript('traced.trajectory.jsonl', `{"type":"session.started","sessionKey":"${BO}"}\n`);
    files.writeTranscript('folder.jsonl/inner', '');
    const before = files.snapshot();

    expect(await listed(backend, ({ kind, owner, automated }) => [kind, owner?.key ?? null, automated])).toEqual({
      live: ['bak', ANA, false],
      kin: ['reset', ANA, false],
      disputed: ['reset', null, false],
      traced: ['reset', BO, false],
      gone: ['deleted', null, false],
      stray: ['unreferenced', null, false],
      run: ['unreferenced', 'agent:main:cron:brief', true],
      beats: ['reset', null, true],
      mixed: ['reset', null, false],
    });
    expect(await listed(backend, ({ opening }) => opening)).toMatchObject({ mixed: 'A person' });
    expect(files.snapshot()).toEqual(before);
  });
});

describe('a damaged store', () => {
  const rows = { [ANA]: { sessionId: 'a', label: 'Ana', lastTo: 'telegram:1' }, [BO]: { sessionId: 'b', label: 'Bo' } };
  const whole = JSON.stringify(rows, null, 2);

  async function damagedHome(text) {
    const home = await openHome({ rows: { 'agent:desk:main': { sessionId: 'd' } } });
    home.files.writeTranscript('sessions.json', text);
    for (const id of ['a', 'b', 'c']) archive(home.files, id, { kind: null });
    return home;
  }

  it.each([
    ['cut off', whole.slice(0, -12), { a: ANA, b: BO, c: null }],
    ['minified and cut off', JSON.stringify(rows).slice(0, -1), { a: ANA, b: BO, c: null }],
    ['empty', '', { a: null, b: null, c: null }],
  ])('that is %s leaves its transcripts readable, with the owners that can be read', async (_, text, owners) => {
    const { backend } = await damagedHome(text);
    expect(await listed(backend, ({ owner }) => owner?.key ?? null)).toEqual(owners);
    expect(new Set(Object.values(await listed(backend, ({ ended }) => say(ended.summary))))).toEqual(
      new Set(['Store unreadable']),
    );
    const page = await backend.call('transcript.page', { conversation: { agentId: 'main', file: 'c.jsonl' } });
    expect(page.items).toHaveLength(1);
    await expect(backend.call('archive.restore', { key: ANA, sessionId: 'a' })).rejects.toMatchObject({
      code: 'store-unreadable',
    });
  });

  it('is set aside byte for byte, and its conversations are then restored with their rows', async () => {
    const { files, backend } = await damagedHome(whole.slice(0, -12));
    const { file } = await backend.call('archive.setStoreAside', { agentId: 'main' });
    expect(file).toBe('sessions.json.damaged.2026-06-10T12-00-00.000Z');
    expect(files.snapshot()[`agents/main/sessions/${file}`]).toBe(whole.slice(0, -12));

    await backend.call('archive.restore', { key: ANA, sessionId: 'a' });
    expect(files.rows()).toMatchObject({ [ANA]: { ...rows[ANA], sessionStartedAt: NOON } });
    expect(await listed(backend, ({ owner }) => owner?.key ?? null)).toEqual({ b: BO, c: null });
  });

  it('is the only kind that can be set aside', async () => {
    const { files, backend } = await damagedHome('');
    await expect(backend.call('archive.setStoreAside', { agentId: 'desk' })).rejects.toThrow(/is not damaged/);
    expect(files.fileNames('desk')).toEqual(['sessions.json']);
  });
});
