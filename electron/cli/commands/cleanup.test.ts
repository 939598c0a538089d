import { Command } from 'commander';
import { describe, expect, it, vi } from 'vitest';
import { fileStamp } from '../../../shared/sessions/file-names';
import vectors from '../../../shared/testing/vectors/cleanup.json';
import { DAY_MS } from '../../../shared/time/units';
import { AgedHome, folderState, withoutStamps } from '../../maintenance/testing/aged-home';
import { tempHome } from '../../testing/open-home';
import { type TempHome, transcriptText } from '../../testing/temp-home';
import { addSessions } from './sessions';

type Case = {
  name: string;
  config: object;
  flags: string[];
  rows: Record<string, { updatedAgoMs: number }>;
  files: { name: string; ageMs: number; bytes?: number; headerOnly?: boolean }[];
  expect: { summary: Record<string, number>; keys: string[]; files: string[] };
  differs?: string;
};
const cases = vectors as unknown as Case[];

async function cleanup(files: TempHome, ...flags: string[]) {
  const printed = { out: '', err: '' };
  const spies = (['out', 'err'] as const).map((stream) =>
    vi.spyOn(process[`std${stream}`], 'write').mockImplementation((text) => {
      printed[stream] += text;
      return true;
    }),
  );
  const program = new Command().option('--state-dir <dir>').option('--json');
  addSessions(program);
  try {
    await program.parseAsync(['--state-dir', files.dir, 'sessions', 'cleanup', ...flags], { from: 'user' });
    return { ...printed, exitCode: process.exitCode ?? 0 };
  } finally {
    for (const spy of spies) spy.mockRestore();
    process.exitCode = undefined;
  }
}

function layOut({ config, rows, files }: Case): TempHome {
  const nowMs = Date.now();
  const home = new AgedHome(tempHome({ config }), nowMs);
  const timed = Object.entries(rows).map(([key, { updatedAgoMs, ...row }]) => [
    key,
    { ...row, updatedAt: nowMs - updatedAgoMs },
  ]);
  home.files.writeRows(Object.fromEntries(timed));
  for (const { name, ageMs, bytes = 400, headerOnly } of files) {
    const transcript = (words: string[]) => transcriptText(name.split(/\.|-topic-/)[0] ?? '', nowMs - ageMs, words);
    const isTranscript = name.includes('.jsonl') && !name.includes('.trajectory') && bytes > 0;
    const words = headerOnly ? [] : ['x'.repeat(Math.max(0, bytes - transcript(['']).length))];
    home.file(
      name.replace('<TS>', fileStamp(nowMs - ageMs)),
      ageMs / DAY_MS,
      isTranscript ? transcript(words) : 'x'.repeat(bytes),
    );
  }
  return home.files;
}

async function replay(vector: Case) {
  const files = layOut(vector);
  const { out } = await cleanup(files, '--json', ...vector.flags);
  return { summary: JSON.parse(out), keys: Object.keys(files.rows()).sort(), files: withoutStamps(files.fileNames()) };
}

describe("OpenClaw's recorded results", () => {
  it.each(cases.filter(({ differs }) => !differs))('$name', async (vector) => {
    // OpenClaw counts the rows of an applied run after its repairs; we count them before.
    const summary = { ...vector.expect.summary, beforeCount: Object.keys(vector.rows).length };
    expect(await replay(vector)).toMatchObject({ ...vector.expect, summary });
  });
});

describe('where we differ', () => {
  const ours: Record<string, object> = {
    'age: the main session is not protected': { summary: { pruned: 0 }, files: ['s1.jsonl', 's2.jsonl'] },
    'age: pinned and archived rows are not protected': {
      keys: ['agent:main:dashboard:pinned', 'agent:main:main'],
      files: ['s1.jsonl', 's2.jsonl', 's3.jsonl.deleted.<TS>'],
    },
    'cap: protected rows use up the allowance': {
      summary: { afterCount: 4, capped: 0, warnings: [expect.stringContaining('The cap cannot be met')] },
      files: ['g1.jsonl', 'g2.jsonl', 'g3.jsonl', 's1.jsonl'],
    },
    'quirk: retention false also spares deleted archives': { files: ['b.jsonl.reset.<TS>', 's1.jsonl'] },
    'fix-dm-scope: retires peer rows': {
      summary: { dmScopeRetired: 4 },
      keys: [
        'agent:main:main',
        'agent:main:slack:direct:u0ines:thread:1.2',
        'agent:main:telegram:dm:48101',
        'agent:work:direct:ines',
      ],
      files: expect.arrayContaining(['s3.trajectory.jsonl', 's8.jsonl.deleted.<TS>']),
    },
  };
  it.each(cases.filter(({ differs }) => differs))('$differs ($name)', async (vector) => {
    expect(await replay(vector)).toMatchObject(ours[vector.name] ?? { untested: true });
  });
});

describe('sessions cleanup', () => {
  const oldHome = (config = {}) =>
    new AgedHome(tempHome({ config }), Date.now())
      .session('main', 'm', 90)
      .session('direct:ada', 'ada', 40)
      .file('ada.trajectory.jsonl', 40)
      .chat('stray.jsonl', 50)
      .save();

  it('names every row and file in a dry run, and writes nothing at all', async () => {
    const files = oldHome();
    const before = files.snapshot();
    const { out } = await cleanup(files, '--dry-run');
    expect(out).toMatch(/remove +agent:main:direct:ada +Unused for more than 30 days\n +archive +ada\.jsonl/);
    expect(out).toMatch(/erase +ada\.trajectory\.jsonl.*\nerase +stray\.jsonl/);
    expect(out).toContain(
      'Planned: 1 session removed, 1 transcript archived, 2 files erased.\nProtected: 1 main session.',
    );
    expect(files.snapshot()).toEqual(before);
  });

  it('takes the last cleanup back with --undo, once', async () => {
    const files = oldHome();
    const before = folderState(files);
    expect((await cleanup(files)).out).toContain('--undo');
    await cleanup(files);
    expect((await cleanup(files, '--undo')).out).toBe('Put back 1 session and 3 files.\n');
    expect(folderState(files)).toEqual(before);
    await expect(cleanup(files, '--undo')).rejects.toMatchObject({ code: 'not-found' });
  });

  it('makes the repairs alone in warn mode', async () => {
    const files = oldHome({ session: { maintenance: { mode: 'warn' } } });
    const report = JSON.parse((await cleanup(files, '--json', '--fix-dm-scope')).out);
    expect(report).toMatchObject({ mode: 'warn', dmScopeRetired: 1, pruned: 0, applied: true, appliedCount: 1 });
    expect(files.fileNames()).toContain('stray.jsonl');
  });

  it('cleans the other agents when one store is unreadable, and fails naming it', async () => {
    const files = oldHome();
    files.writeTranscript('sessions.json', '{"agent:work:ma', 'work');
    const { out, err, exitCode } = await cleanup(files, '--json', '--all-agents');
    expect(JSON.parse(out)).toMatchObject({ allAgents: true, stores: [{ agentId: 'main', pruned: 1 }] });
    expect([exitCode, err]).toEqual([1, expect.stringContaining(files.storePath('work'))]);
    await expect(cleanup(files, '--agent', 'work')).rejects.toMatchObject({ code: 'store-unreadable' });
  });
});
