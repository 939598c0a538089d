import { join } from 'node:path';
import { expect, it } from 'vitest';
import { archiveName } from '../../shared/sessions/file-names';
import { NOON, tempHome } from '../testing/open-home';
import { Endings, TRIM_STEP_BYTES } from './endings';

function loggedHome() {
  const files = tempHome({ rows: { 'agent:main:main': { sessionId: 'main' } } });
  const endings = new Endings(files.dir);
  const ending = (sessionId, dir = files.sessionsDir(), label = '') => ({
    ...{ atMs: NOON, agentId: 'main', key: 'agent:main:cron:tick', sessionId, cause: 'rerun' },
    file: archiveName(`${sessionId}.jsonl`, 'reset', NOON),
    row: { sessionId, sessionFile: join(dir, `${sessionId}.jsonl`), label },
  });
  const erased = (count) => Array.from({ length: count }, (_, index) => ending(`erased-${index}`));
  // It is logged before its transcript moves.
  files.writeTranscript('latest.jsonl', '');
  const passStep = () => endings.record([ending('latest', undefined, 'x'.repeat(TRIM_STEP_BYTES))]);
  return { files, endings, ending, erased, passStep, ids: () => endings.all().map(({ sessionId }) => sessionId) };
}

it('drops, once the log has grown, only the endings of which no file can be left', async () => {
  const { files, endings, ending, erased, passStep, ids } = loggedHome();
  files.writeTranscript(ending('archived').file, '');
  files.writeTranscript('restored.jsonl', '');
  files.write(`tidewatch/trash/1-a/0/${ending('trashed').file}`, '');
  const kept = [
    ...['archived', 'restored', 'trashed'].map((id) => ending(id)),
    ending('of-the-original', tempHome().dir),
    ending('moved', join(files.dir, 'agents/renamed/sessions')),
    { ...ending('unplaced'), row: {} },
  ];
  await endings.record([...erased(10), ...kept]);
  expect(ids()).toHaveLength(16);
  await passStep();
  expect(ids()).toEqual([...kept.map(({ sessionId }) => sessionId), 'latest']);
  expect(endings.all().slice(0, -1)).toEqual(kept);
});

it('does not rewrite the log for a few', async () => {
  const { endings, ending, erased, passStep, ids } = loggedHome();
  await endings.record([...erased(1), ...Array(8).fill(ending('latest'))]);
  await passStep();
  expect(ids()).toHaveLength(10);
});
