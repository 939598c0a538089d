import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { afterEach, beforeEach, expect, it, onTestFinished, vi } from 'vitest';
import { parseConfig } from '../../shared/config/schema';
import { contextBreakdown } from '../../shared/context/breakdown';
import { buildSystemPrompt, workspaceDir } from './system-prompt';

let homeDir: string;
beforeEach(() => {
  homeDir = mkdtempSync(join(tmpdir(), 'tidewatch-prompt-'));
  mkdirSync(join(homeDir, 'workspace'));
});
afterEach(() => rmSync(homeDir, { recursive: true }));

const write = (name, text) => writeFileSync(join(homeDir, 'workspace', name), text);
const build = (defaults = {}, agentId = 'main') =>
  buildSystemPrompt({ config: parseConfig({ agents: { defaults } }), agentId, homeDir });

it("follows the agent's own files as they are edited, however they were saved", async () => {
  write('SOUL.md', 'Be kind.\n要友善。');
  const clean = await build();
  expect(clean.text).toContain('Be kind.\n要友善。');
  write('SOUL.md', '\ufeffBe kind.\r\n要友善。\r\n');
  expect(await build()).toEqual(clean);
  write('SOUL.md', 'Be terse.');
  expect((await build()).text).toContain('Be terse.');
  expect((await build({}, 'desk')).text).not.toContain('Be terse.');
});

it('keeps to the limit of each file and of all, and reports what it cut', async () => {
  write('AGENTS.md', 'a'.repeat(100));
  write('USER.md', 'u'.repeat(30));
  const { report } = await build({ bootstrapMaxChars: 40, bootstrapTotalMaxChars: 60 });
  expect(contextBreakdown(report, null).files).toMatchObject([
    { name: 'AGENTS.md', tokens: 10, truncated: true },
    { name: 'USER.md', tokens: 5, truncated: true },
  ]);
});

it('names a file that is not UTF-8', async () => {
  write('USER.md', Buffer.from('\ufeffname', 'utf16le'));
  expect((await build()).leftOut).toEqual([
    { code: 'workspace.notUtf8', values: { file: join(homeDir, 'workspace/USER.md') } },
  ]);
});

it('takes ~ in a workspace for OPENCLAW_HOME, as in every other path', () => {
  vi.stubEnv('OPENCLAW_HOME', resolve('/srv/agent'));
  onTestFinished(() => vi.unstubAllEnvs());
  const dirOf = (workspace) =>
    workspaceDir({ config: parseConfig({ agents: { defaults: { workspace } } }), agentId: 'main', homeDir });
  expect(['~/notes', 'notes'].map(dirOf)).toEqual([resolve('/srv/agent/notes'), join(homeDir, 'notes')]);
});
