import { readdirSync, readFileSync } from 'node:fs';
import { rename } from 'node:fs/promises';
import { afterEach, expect, it, vi } from 'vitest';
import { tempHome } from '../testing/open-home';
import { replaceFile } from './files';

// Only Windows refuses a rename in this way, so the system call stands in for it.
vi.mock('node:fs/promises', { spy: true });
afterEach(() => vi.mocked(rename).mockReset());

const held = Object.assign(new Error('EPERM: operation not permitted'), { code: 'EPERM' });

it('retries a rename that is refused for a moment', async () => {
  const path = tempHome().write('file', 'old');
  vi.mocked(rename).mockRejectedValueOnce(held).mockRejectedValueOnce(held);
  await replaceFile(path, 'new');
  expect(readFileSync(path, 'utf8')).toBe('new');
});

it('leaves the original and no temp file when it is always refused', async () => {
  const files = tempHome();
  const path = files.write('file', 'old');
  vi.mocked(rename).mockRejectedValue(held);
  await expect(replaceFile(path, 'new')).rejects.toThrow('EPERM');
  expect([readdirSync(files.dir), readFileSync(path, 'utf8')]).toEqual([['file'], 'old']);
});
