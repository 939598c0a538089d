import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import type { Backend } from '../../shared/api';
import { say } from '../../shared/words';
import { serveHome } from '../testing/served-home';
import { isPosix } from '../testing/system';

async function leftOut(backend: Backend): Promise<string[]> {
  const { findings } = await backend.call('health.audit', {});
  return findings.flatMap(({ checkId, evidence }) =>
    checkId === 'fs.workspace.unreadable' ? evidence.map((line) => say(line)) : [],
  );
}

it.each([
  ['in Windows-1252', Buffer.from('Zoë', 'latin1'), 'is not UTF-8 text'],
  ['in UTF-16', Buffer.from('\ufeffZoë', 'utf16le'), 'is not UTF-8 text'],
  [
    'in UTF-16 with no byte order mark',
    Buffer.from('Zoe', 'utf16le'),
    'has zero bytes in it, as UTF-16 or a damaged file does',
  ],
  ['over 16 MiB', Buffer.alloc(16 * 1024 * 1024 + 1, 'Z'), 'is larger than the limit of 16 MiB'],
])('answers without a USER.md %s, and names it until it is mended', async (_, bytes, why) => {
  const { files, backend, model, send } = await serveHome({
    files: { 'workspace/SOUL.md': 'Be kind.', 'workspace/USER.md': bytes },
  });
  expect(await send('hello')).toMatchObject({ reply: { text: 'Re: hello' } });
  expect(model.requests[0].system).toMatch(/Be kind\.$/);
  expect(await leftOut(backend)).toEqual([`${join(files.dir, 'workspace/USER.md')} ${why}`]);

  files.write('workspace/USER.md', '\ufeffZoë\rlikes\r\nferns');
  await send('again');
  expect(model.requests[1].system).toContain('## USER.md\n\nZoë\nlikes\nferns');
  expect(await leftOut(backend)).toEqual([]);
});

it.runIf(isPosix)('answers without a file that the system will not open', async () => {
  const { files, backend, send } = await serveHome({ files: { 'workspace/SOUL.md': 'Be kind.' } });
  symlinkSync('USER.md', join(files.dir, 'workspace/USER.md'));
  expect(await send('hello')).toMatchObject({ reply: { text: 'Re: hello' } });
  expect(await leftOut(backend)).toEqual([expect.stringMatching(/USER\.md cannot be read/)]);
});
