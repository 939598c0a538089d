import { describe, expect, it } from 'vitest';
import { archiveName } from '../../shared/sessions/file-names';
import { DAY_MS } from '../../shared/time/units';
import { NOON, openHome } from '../testing/open-home';
import { transcriptText } from '../testing/temp-home';

const ANA = 'agent:main:telegram:direct:1';
const BO = 'agent:main:telegram:direct:2';
const LAST_WEEK = NOON - 7 * DAY_MS;
const OLD = transcriptText('old', LAST_WEEK, ['The key is under the mat', 'Noted']);
const NEW = transcriptText('new', NOON - 1000, ['Where is the key?', 'I do not know']);
const chat = { label: 'Ana', lastChannel: 'telegram', lastTo: 'telegram:1', pinnedAt: 5 };

async function afterReset() {
  const home = await openHome({
    rows: {
      [ANA]: { ...chat, sessionId: 'new', updatedAt: NOON, totalTokens: 70, usageFamilySessionIds: ['old', 'new'] },
      [BO]: { sessionId: 'bo', updatedAt: NOON },
    },
  });
  home.files.writeTranscript(archiveName('old.jsonl', 'reset', LAST_WEEK + DAY_MS), OLD);
  home.files.writeTranscript('new.jsonl', NEW);
  const inFolder = () =>
    Object.fromEntries(
      Object.entries(home.files.snapshot()).flatMap(([path, text]) =>
        path.startsWith('agents/main/sessions/') ? [[path.split('/').at(-1), text]] : [],
      ),
    );
  return { ...home, inFolder, restore: (input) => home.backend.call('archive.restore', { key: ANA, ...input }) };
}

describe('restoring', () => {
  it('makes the old conversation current for a fresh period, and archives the two messages it replaces', async () => {
    const { files, backend, restore, inFolder } = await afterReset();
    const archive = 'new.jsonl.reset.2026-06-10T12-00-00.000Z';
    expect(await restore({ sessionId: 'old' })).toEqual({
      agentId: 'main',
      sessionKey: ANA,
      sessionId: 'old',
      previousSessionId: 'new',
      archive,
      undoId: expect.any(String),
      warnings: [expect.objectContaining({ code: 'next.stranded' })],
      instead: [expect.objectContaining({ key: 'agent:main:main' })],
    });
    expect(inFolder()).toEqual({ 'old.jsonl': OLD, [archive]: NEW, 'sessions.json': expect.any(String) });
    expect(files.rows()[ANA]).toMatchObject({ ...chat, sessionId: 'old', usageFamilySessionIds: ['new', 'old'] });
    expect(files.rows()[ANA]).not.toHaveProperty('totalTokens');
    const [view] = await backend.call('sessions.list', {});
    expect(view.reset.dueAt).toBe(Date.parse('2026-06-11T04:00:00Z'));
    const { conversations } = await backend.call('archive.list', {});
    expect(conversations).toMatchObject([{ file: archive, ended: { summary: { code: 'archive.ended.replaced' } } }]);
  });

  it("brings back a reset conversation, with the conversation's own model and figures", async () => {
    const { files, backend, restore, inFolder } = await afterReset();
    const own = { modelOverride: 'mini', providerOverride: 'mock', totalTokens: 70, compactionCount: 2 };
    files.writeRows({ [ANA]: { ...files.rows()[ANA], ...own } });
    const reset = await backend.call('sessions.reset', { key: ANA });
    files.writeRows({ [ANA]: { ...files.rows()[ANA], modelOverride: 'large' } });
    const undone = await restore({ sessionId: reset.previousSessionId, expectedSessionId: reset.sessionId });
    expect(undone.archive).toBeNull();
    expect(files.rows()[ANA]).toMatchObject({ sessionId: 'new', ...own });
    expect(inFolder()['new.jsonl']).toBe(NEW);
  });

  it('brings back a removed row, without a label that another has taken since', async () => {
    const { files, backend, restore } = await afterReset();
    await backend.call('sessions.delete', { sessions: [{ key: ANA }] });
    await backend.call('sessions.rename', { key: BO, label: 'Ana' });
    await restore({ sessionId: 'old' });
    expect(files.rows()[ANA]).toMatchObject({ sessionId: 'old', lastTo: 'telegram:1' });
    expect(files.rows()[ANA]).not.toHaveProperty('label');
  });

  it('brings back a row that cleanup removed', async () => {
    const { files, backend, clock, restore } = await afterReset();
    files.writeRows({ [ANA]: { ...files.rows()[ANA], pinnedAt: undefined } });
    clock.time += 40 * DAY_MS;
    const { planId } = await backend.call('cleanup.preview', { enforce: true });
    await backend.call('cleanup.apply', { planId });
    expect(files.rows()).toEqual({});
    await restore({ sessionId: 'new' });
    expect(files.rows()[ANA]).toMatchObject({ sessionId: 'new', label: 'Ana', sessionStartedAt: clock.time });
  });

  it("needs force for another key's conversation, names both, and then takes nothing of the owner's row", async () => {
    const { files, restore, inFolder } = await afterReset();
    const before = inFolder();
    await expect(restore({ key: BO, sessionId: 'old' })).rejects.toThrow(`belongs to "${ANA}", not to "${BO}"`);
    expect(inFolder()).toEqual(before);
    await restore({ key: 'telegram:direct:3', sessionId: 'old', force: true });
    expect(files.rows()['agent:main:telegram:direct:3']).not.toHaveProperty('lastTo');
    expect(files.rows()[ANA].sessionId).toBe('new');
  });

  it('puts a conversation with no known owner only where it is told to', async () => {
    const { files, backend, restore } = await afterReset();
    files.writeTranscript('stray.jsonl', transcriptText('stray', LAST_WEEK, ['Whose?']));
    await expect(backend.call('archive.restore', { sessionId: 'stray' })).rejects.toMatchObject({
      code: 'invalid-input',
    });
    await expect(restore({ key: 'tpyo', sessionId: 'stray' })).rejects.toMatchObject({ code: 'not-found' });
    await restore({ key: BO, sessionId: 'stray' });
    expect(files.rows()[BO].sessionId).toBe('stray');
  });

  it('puts a backup in the place of its own conversation, and keeps both', async () => {
    const { files, backend, restore, inFolder } = await afterReset();
    const file = archiveName('new.jsonl', 'bak', LAST_WEEK);
    const full = transcriptText('new', LAST_WEEK, ['Before the trim']);
    files.writeTranscript(file, full);
    const { archive } = await restore({ sessionId: 'new', file });
    expect(inFolder()).toMatchObject({ [archive]: NEW, '2026-06-10T12-00-00-000Z_new.jsonl': full });
    const page = await backend.call('transcript.page', { conversation: { key: ANA } });
    expect(page.items[0].parts[0].text).toBe('Before the trim');
    await restore({ sessionId: 'new', file: archive });
    expect(inFolder()['new.jsonl']).toBe(NEW);
  });

  it.each([
    [{ sessionId: 'new' }, /is the current conversation of/],
    [{ sessionId: 'bo', force: true }, /is the current conversation of/],
    [{ sessionId: 'never' }, /has no earlier conversation never/],
    [{ sessionId: 'old', expectedSessionId: 'older' }, /has moved on/],
  ])('refuses %j and changes nothing', async (input, message) => {
    const { restore, inFolder } = await afterReset();
    const before = inFolder();
    await expect(restore(input)).rejects.toThrow(message);
    expect(inFolder()).toEqual(before);
  });

  it('puts the archive back if the current conversation cannot be let go', async () => {
    const { files, restore, inFolder } = await afterReset();
    files.writeTranscript('new.jsonl.lock', JSON.stringify({ pid: process.ppid }));
    const before = inFolder();
    await expect(restore({ sessionId: 'old' })).rejects.toMatchObject({ code: 'locked' });
    expect(inFolder()).toEqual(before);
  });

  it.each([
    ['before the row turned', 'new', 'old'],
    ['before the replaced one was archived', 'old', 'new'],
  ])('leaves both within reach after a crash %s', async (_, current, stranded) => {
    const { files, backend } = await openHome({
      rows: { [ANA]: { sessionId: current, usageFamilySessionIds: ['old', 'new'] } },
    });
    files.writeTranscript('old.jsonl', OLD);
    files.writeTranscript('new.jsonl', NEW);
    expect((await backend.call('archive.list', {})).conversations).toMatchObject([
      { sessionId: stranded, owner: { key: ANA } },
    ]);
    await backend.call('archive.restore', { key: ANA, sessionId: stranded });
    expect(files.rows()[ANA].sessionId).toBe(stranded);
  });
});
