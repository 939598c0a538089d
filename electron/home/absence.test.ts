import { existsSync, lstatSync, mkdirSync, renameSync, rmdirSync, rmSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it, onTestFinished } from 'vitest';
import { DAY_MS } from '../../shared/time/units';
import { AgedHome } from '../maintenance/testing/aged-home';
import { backendOn, NOON, tempHome } from '../testing/open-home';
import { findingsOf, serveChats, troublesOf, waitFor } from '../testing/served-chats';
import { serveHome } from '../testing/served-home';
import { isPosix } from '../testing/system';
import { transcriptText } from '../testing/temp-home';
import { createHome } from './create-home';

const ADA = 'agent:main:direct:111';
const isolated = { dmScope: 'per-peer' };

describe('a config that has gone away', () => {
  it('routes and cleans nothing until it is back', async () => {
    const session = { ...isolated, maintenance: { mode: 'enforce', resetArchiveRetention: false } };
    const { files, backend, send, telegram, hook, clock } = await serveChats({ config: { session } });
    const aged = new AgedHome(files, NOON);
    for (let n = 0; n < 20; n++) aged.chat(aged.archive(`old${n}`, 'reset', 90), 90);
    const [config, away] = [join(files.dir, 'openclaw.json'), join(files.dir, 'moved.json')];
    renameSync(config, away);

    expect(await send('hello')).toMatchObject({
      error: { code: 'config-invalid', message: expect.stringContaining('is missing') },
    });
    expect((await hook({ message: 'ping' })).status).toBe(500);
    telegram.post({ from: 111, text: 'kept' });
    await waitFor(telegram.unconfirmed).toBe(0);
    await expect(backend.call('cleanup.preview', {})).rejects.toThrow('is missing');
    await expect(backend.call('rules.save', { edits: [], fingerprint: '' })).rejects.toThrow('is missing');
    expect([existsSync(config), existsSync(files.storePath())]).toEqual([false, false]);

    clock.time += DAY_MS;
    renameSync(away, config);
    await waitFor(() => telegram.sent).toEqual([{ chatId: '111', text: 'Re: kept' }]);
    await backend.call('serve.set', { on: false });
    expect(Object.keys(files.rows())).toEqual([ADA]);
    expect(files.fileNames().filter((name) => name.includes('.reset.'))).toHaveLength(20);
  });

  it('is still missed after a restart, and an older one beside it does not stand in', async () => {
    const { files, backend } = await serveHome({ files: { 'clawdbot.json': '{}' } });
    await backend.close();
    rmSync(join(files.dir, 'openclaw.json'));
    const again = await backendOn(files);
    expect(await again.call('home.state', {})).toMatchObject({ configProblem: { code: 'config.away' } });
    await expect(again.call('serve.set', { on: true, port: 0 })).rejects.toThrow('openclaw.json is missing');
    files.writeConfig({});
    expect(await again.call('home.state', {})).toMatchObject({ configProblem: null });
  });

  it('is missed where a link or a variable names it, and not in a home that never had one', async () => {
    const problemOf = async (files, env) =>
      (await (await backendOn(files, env && { env })).call('home.state', {})).configProblem;
    const files = tempHome({ rows: { [ADA]: { sessionId: 'a' } } });
    expect(await problemOf(files)).toBeNull();
    const named = { OPENCLAW_STATE_DIR: files.dir, OPENCLAW_CONFIG_PATH: join(files.dir, 'mount/config.json') };
    expect(await problemOf(files, named)).toMatchObject({ code: 'config.away' });
    if (!isPosix) return;
    symlinkSync(join(files.dir, 'dotfiles/openclaw.json'), join(files.dir, 'openclaw.json'));
    expect(await problemOf(files)).toMatchObject({ code: 'config.away' });
  });
});

describe('a store that has gone away', () => {
  it.runIf(isPosix)('keeps its link, and takes the waiting messages once the target is back', async () => {
    const { files, backend, send, telegram, said } = await serveChats({ config: { session: isolated } });
    const { sessionId } = await send('one', { peerId: '111' });
    const target = join(files.dir, 'real.json');
    renameSync(files.storePath(), target);
    symlinkSync(target, files.storePath());
    await send('two', { peerId: '111' });
    renameSync(target, `${target}.away`);

    expect(await send('refused')).toMatchObject({ error: { code: 'store-unreadable' } });
    telegram.post({ from: 111, text: 'three' });
    await waitFor(telegram.unconfirmed).toBe(0);
    expect(await findingsOf(backend)).toContain('fs.sessions_store.unreadable');
    await expect(backend.call('archive.previewRecovery', { agentId: 'main' })).rejects.toThrow('not there');
    await backend.call('serve.set', { on: false });
    expect([lstatSync(files.storePath()).isSymbolicLink(), existsSync(target)]).toEqual([true, false]);

    renameSync(`${target}.away`, target);
    await backend.call('serve.set', { on: true, port: 0 });
    await waitFor(() => said(sessionId).at(-1)).toBe('Re: three');
  });

  it('is not made again when its whole folder is away, after a restart too', async () => {
    const { files, backend, send } = await serveHome();
    await send('one');
    await backend.close();
    renameSync(files.sessionsDir(), join(files.dir, 'elsewhere'));
    const again = await backendOn(files);
    await expect(again.call('chat.send', { key: 'main', text: 'two' })).rejects.toThrow('is missing');
    expect(existsSync(files.sessionsDir())).toBe(false);
  });

  it('is a finding where only its transcripts tell of it, and they are not taken for strays', async () => {
    const files = tempHome({ config: {} });
    new AgedHome(files, Date.now()).chat('a.jsonl', 90);
    const backend = await backendOn(files);
    expect(await findingsOf(backend)).toEqual(['fs.sessions_store.missing']);
    expect(await backend.call('cleanup.preview', {})).toMatchObject({ plans: [], problems: [{ agentId: 'main' }] });
  });

  it('is a finding beside transcripts where a setting names it, unless they may be a neighbour’s', async () => {
    const files = tempHome({ files: { 'data/a.jsonl': transcriptText('a', Date.now(), ['hi']) } });
    files.writeConfig({ session: { store: join(files.dir, 'data/{agentId}.json') } });
    const backend = await backendOn(files);
    expect(await findingsOf(backend)).toContain('fs.sessions_store.missing');
    files.write('data/other.json', JSON.stringify({ 'agent:other:main': { sessionId: 'a' } }));
    expect(await findingsOf(backend)).not.toContain('fs.sessions_store.missing');
  });

  it('is made where a setting names it and its folder exists, and not otherwise', async () => {
    const disk = tempHome();
    const path = join(disk.dir, 'mount/sessions.json');
    const backend = await backendOn(tempHome({ config: { session: { store: path } } }));
    await backend.call('home.confirmStore', { path });
    await expect(backend.call('chat.send', { key: 'main', text: 'hi' })).rejects.toThrow('not there');
    mkdirSync(join(disk.dir, 'mount'));
    await backend.call('chat.send', { key: 'main', text: 'hi' });
    expect(existsSync(path)).toBe(true);
  });
});

describe('a home that has gone away', () => {
  it.each(['renamed', 'unmounted'])('is not made again while %s, and loses no turn', async (how) => {
    const { files, backend, send, model, telegram, said } = await serveChats({ config: { session: isolated } });
    const troubles = troublesOf(backend);
    const release = model.hold();
    telegram.post({ from: 111, text: 'one' });
    await waitFor(() => model.requests).toHaveLength(1);
    const away = `${files.dir}-away`;
    onTestFinished(() => rmSync(away, { recursive: true, force: true }));
    renameSync(files.dir, away);
    if (how === 'unmounted') mkdirSync(files.dir);
    release();
    for (const text of ['two', 'three']) telegram.post({ from: 111, text });

    await waitFor(() => telegram.sent).toHaveLength(1);
    expect(await send('refused')).toMatchObject({ error: { code: 'home-gone' } });
    expect(await backend.call('home.state', {})).toMatchObject({
      absence: { kind: 'gone' },
      mode: 'read-only',
      sessionsKnown: false,
    });
    await expect(backend.call('sessions.list', {})).rejects.toThrow('is gone');
    expect(troubles.join()).toContain('is gone');
    expect([telegram.unconfirmed(), existsSync(files.dir) && files.snapshot()]).toEqual([2, how === 'unmounted' && {}]);

    if (how === 'unmounted') rmdirSync(files.dir);
    renameSync(away, files.dir);
    await waitFor(() => telegram.sent.map(({ text }) => text)).toEqual(['Re: one', 'Re: two', 'Re: three']);
    expect(said(files.rows()[ADA].sessionId)).toEqual(['one', 'Re: one', 'two', 'Re: two', 'three', 'Re: three']);
    await waitFor(() => Object.keys(files.snapshot()).filter((name) => /box\/|locks\//.test(name))).toEqual([]);
  });
});

describe('a folder that is no home', () => {
  it('is said to be none, and nothing is written in it', async () => {
    const documents = tempHome({ files: { 'letter.txt': 'Dear' } });
    const backend = await backendOn(documents);
    expect(await backend.call('home.state', {})).toMatchObject({ absence: { kind: 'other' }, sessionsKnown: false });
    await expect(backend.call('sessions.listing', {})).rejects.toThrow('is not a home');
    await expect(backend.call('serve.set', { on: true, port: 0 })).rejects.toThrow('is not a home');
    expect(documents.snapshot()).toEqual({ 'letter.txt': 'Dear' });
  });

  it('offers the home above it, and is not made a home of its own', async () => {
    const files = tempHome({ rows: { [ADA]: { sessionId: 'a' } } });
    const backend = await backendOn(files, { stateDir: files.sessionsDir() });
    expect((await backend.call('home.state', {})).absence.above.dir).toBe(files.dir);
    await expect(createHome(files.sessionsDir())).rejects.toThrow(`The home is ${files.dir}.`);
  });
});
