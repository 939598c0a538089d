import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { messageText } from '../../shared/transcript/entry';
import { Gateway } from '../gateway/gateway';
import { Home } from '../home/home';
import { resetSession } from '../operations/session-actions';
import { SessionRecords } from '../records/records';
import { JsonSource } from '../sources/json/source';
import { directRow } from '../testing/direct-chats';
import { startModelServer } from '../testing/model-server';
import { NOON, openHome, TestClock, tempHome } from '../testing/open-home';
import { started } from '../testing/started';
import { transcriptText } from '../testing/temp-home';
import { restoreConversation } from './restore';

const key = 'agent:main:main';
const layout = {
  rows: { [key]: directRow('telegram:1', NOON, { sessionId: 'live' }) },
  files: {
    'agents/main/sessions/live.jsonl': transcriptText('live', NOON, ['Live']),
    'agents/main/sessions/old.jsonl': transcriptText('old', NOON, ['Old']),
  },
};

async function duringTurn(act) {
  const model = await started(startModelServer());
  const { files, backend } = await openHome({ ...layout, config: model.config });
  const release = model.hold({ reply: 'The answer' });
  const turn = backend.call('chat.send', { key, text: 'The question' });
  await vi.waitFor(() => expect(model.requests).toHaveLength(1), 10_000);
  const outcome = await act(backend).finally(release);
  await turn;
  return {
    outcome,
    said: (file) => files.entries(file).flatMap(({ message }) => (message ? [messageText(message)] : [])),
  };
}

describe('restoring a session that is in use', () => {
  it('leaves a reply on its way with the conversation that asked for it', async () => {
    const { outcome, said } = await duringTurn((backend) => backend.call('archive.restore', { key, sessionId: 'old' }));
    expect(said('old.jsonl')).toEqual(['Old']);
    expect(said(outcome.archive)).toEqual(['Live', 'The question', 'The answer']);
  });

  it('still records that reply after a reset and its undo', async () => {
    const { said } = await duringTurn(async (backend) => {
      await backend.call('sessions.reset', { key });
      await backend.call('archive.restore', { key, sessionId: 'live' });
    });
    expect(said('live.jsonl')).toEqual(['Live', 'The question', 'The answer']);
  });

  it('brings back no notice, from before the reset or after it', async () => {
    const { dir } = tempHome(layout);
    const home = new Home({ stateDir: dir, clock: new TestClock(), env: { OPENCLAW_HOME: dir } });
    const records = new SessionRecords(home);
    onTestFinished(() => records.close());
    const gateway = new Gateway(new JsonSource(records));
    const waiting = async () => gateway.notices.waitingFor(await records.find({ key }));
    await gateway.queueNotice({ sessionKey: key, kind: 'exec', text: 'Before' });
    expect(await waiting()).toHaveLength(1);
    await home.write(async (tx) => resetSession(tx, records, await records.findWritable(tx, { key })));
    await gateway.queueNotice({ sessionKey: key, kind: 'exec', text: 'After' });
    await home.write((tx) => restoreConversation(tx, records, { key, sessionId: 'live' }));
    expect(await waiting()).toEqual([]);
  });
});
