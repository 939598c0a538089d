import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { type Generation, parseConfig } from '../config/schema';
import { fileStamp } from '../sessions/file-names';
import type { SessionRow } from '../sessions/row';
import { runAtOnce } from '../testing/run-at-once';
import { DAY_MS, HOUR_MS } from '../time/units';
import { say } from '../words';
import { storeBytes } from './disk-use';
import { classifyFile, type Folder } from './files';
import { selectItems } from './items';
import { type PlanRequest, planning } from './plan';
import { highWaterEntries, maintenancePolicy } from './policy';

const NOW = Date.UTC(2026, 5, 10);
const UUID = '0a0b0c0d-1111-4222-8333-000000000001';
const stamp = (days: number) => fileStamp(NOW - days * DAY_MS);
const aged = (days: number, sessionId = 's', more = {}) => ({ sessionId, updatedAt: NOW - days * DAY_MS, ...more });
const many = (amount: number, prefix: string, days: number) =>
  Object.fromEntries(Array.from({ length: amount }, (_, n) => [`${prefix}${n}`, aged(days, `s${n}`)]));

function folderOf(ageDays: Record<string, number>, more: Partial<Folder> = {}): Folder {
  return {
    storeName: 'sessions.json',
    names: Object.keys(ageDays),
    facts: (name) => ({ bytes: 400, modifiedAtMs: NOW - (ageDays[name] ?? 0) * DAY_MS }),
    hasMessages: (name) => name in ageDays,
    promptBytes: () => 0,
    namedElsewhere: new Set(),
    ...more,
  };
}

type Options = Partial<PlanRequest> & { maintenance?: object; settings?: object; generation?: Generation };

function plan(rows: Record<string, SessionRow>, { maintenance, settings, generation, ...request }: Options = {}) {
  return runAtOnce(
    planning({
      config: parseConfig(settings ?? { session: { maintenance } }, generation),
      agentId: 'main',
      rows: Object.entries(rows).map(([rest, row]) => [rest === 'global' ? rest : `agent:main:${rest}`, row] as const),
      nowMs: NOW,
      ...request,
    }),
  );
}

const causes = ({ items }: ReturnType<typeof plan>) =>
  Object.fromEntries(items.map((item) => [item.type === 'row' ? item.key.slice(11) : item.name, item.cause]));

describe('the policy', () => {
  it('has the defaults of each generation', () => {
    expect(maintenancePolicy(parseConfig({}))).toMatchObject({
      maxEntries: 500,
      resetArchiveRetentionMs: 30 * DAY_MS,
      disk: null,
    });
    expect(maintenancePolicy(parseConfig({}, 'sqlite'))).toMatchObject({
      maxEntries: 5000,
      resetArchiveRetentionMs: null,
      disk: { maxBytes: 10 * 2 ** 30, highWaterBytes: 8 * 2 ** 30 },
    });
  });

  it('takes 0 as a real disk limit, and never puts the high-water mark above the limit', () => {
    const config = parseConfig({ session: { maintenance: { maxDiskBytes: 0, highWaterBytes: '1mb' } } });
    expect(maintenancePolicy(config).disk).toEqual({ maxBytes: 0, highWaterBytes: 0 });
  });

  it('lets a gateway overshoot the cap by a batch', () => {
    expect([1, 49, 50, 251, 500].map(highWaterEntries)).toEqual([2, 50, 75, 277, 550]);
  });
});

it.each([
  ['sessions.json', 'store'],
  ['sessions.json.bak.1767000000', 'store-backup'],
  [`sessions.json.4242.${UUID}.tmp`, 'store-temp'],
  [`sessions.json.damaged.${stamp(1)}`, 'damaged-store'],
  [`work.json.damaged.${stamp(1)}`, 'damaged-store'],
  ['a-topic-7.jsonl', 'transcript'],
  [`a.checkpoint.${UUID}.jsonl`, 'checkpoint'],
  ['a.trajectory.jsonl', 'trajectory'],
  ['a.trajectory-path.json', 'trajectory'],
  ['a.jsonl.lock', 'lock'],
  ['a.jsonl.reset.2026-06-10T04-00-00Z', 'archive'],
  ['a.jsonl.reset.yesterday', 'other'],
  [`notes.txt.deleted.${stamp(1)}`, 'other'],
  ['.usage-cost-cache.json', 'other'],
])('classes %s as %s', (name, kind) => expect(classifyFile(name).kind).toBe(kind));

describe('rows', () => {
  it('says that the cap cannot be met, with how many are protected and why', () => {
    const { warnings, items } = plan({ main: aged(0), ...many(1520, 'slack:channel:c1:thread:', 90) });
    expect(items).toEqual([]);
    expect(say(warnings[0] ?? '')).toMatch(
      /cap cannot be met: 1,521 sessions .*1,520 threads and topics, 1 main session/,
    );
  });

  it('cleans in batches after a write, but by age at once', () => {
    const batch = { scope: 'batch', maintenance: { maxEntries: 50 } } as const;
    expect(causes(plan({ ...many(74, 'hook:', 1), 'hook:old': aged(40) }, batch))).toEqual({ 'hook:old': 'age' });
    expect(plan(many(75, 'hook:', 1), batch).items).toHaveLength(25);
  });

  it('keeps a row that has no time, until the cap needs its place', () => {
    const rows = { 'hook:a': { sessionId: 'a' }, 'hook:b': aged(1) };
    expect(causes(plan(rows))).toEqual({});
    expect(causes(plan(rows, { maintenance: { maxEntries: 1 } }))).toEqual({ 'hook:a': 'cap' });
  });

  it('expires cron runs alone, and erases no archive with them', () => {
    const rows = {
      'cron:a': aged(3, 'j'),
      'cron:a:run:1': aged(3, 'r'),
      'cron:a:run:2': aged(0.5),
      'hook:x': aged(90),
    };
    const folder = folderOf({ 'r.jsonl': 3, [`d.jsonl.deleted.${stamp(5)}`]: 5 });
    expect(causes(plan(rows, { scope: 'cron-runs', folder }))).toEqual({ 'cron:a:run:1': 'cron-run' });
    expect(causes(plan(rows, { scope: 'cron-runs', settings: { cron: { sessionRetention: false } } }))).toEqual({});
  });

  it('archives rather than removes on the newer generation, and keeps direct chats', () => {
    const rows = {
      notes: aged(40),
      shelved: aged(40, 's', { archivedAt: 1 }),
      'dashboard:a': aged(8),
      'telegram:direct:1': aged(40),
      'cron:a': aged(40),
    };
    expect(plan(rows, { generation: 'sqlite' }).items).toMatchObject([
      { key: 'agent:main:notes', action: 'shelve' },
      { key: 'agent:main:dashboard:a', action: 'shelve' },
      { key: 'agent:main:cron:a', action: 'remove' },
    ]);
  });

  it('does not call a DM stranded while a binding still routes to it', () => {
    const settings = {
      bindings: [{ agentId: 'main', match: { channel: 'slack' }, session: { dmScope: 'per-channel-peer' } }],
    };
    const rows = { 'slack:direct:u1': aged(1), 'discord:direct:2': aged(1) };
    expect(causes(plan(rows, { settings, fixDmScope: true }))).toEqual({ 'discord:direct:2': 'dm-scope' });
  });

  it("repairs a row that names another session's transcript", () => {
    const rows = { 'hook:a': aged(1, 'own', { sessionFile: `/elsewhere/${UUID}.jsonl` }) };
    const { items } = plan(rows, { fixMissing: true, folder: folderOf({ 'own.jsonl': 1 }) });
    expect(items).toMatchObject([{ action: 'repair', transcript: 'own.jsonl', files: [] }]);
  });

  it('never plans a protected session or its files', () => {
    const key = fc.constantFrom(
      'main',
      'global',
      'direct:a',
      'x:direct:b',
      'hook:a',
      'hook:b',
      'x:group:g',
      'y:direct:c:thread:1',
    );
    const row = fc.record(
      {
        sessionId: fc.constantFrom('a', 'b', 'c', 'd'),
        updatedAt: fc.integer({ min: NOW - 90 * DAY_MS, max: NOW }),
        pinnedAt: fc.constant(NOW),
      },
      { requiredKeys: ['sessionId', 'updatedAt'] },
    );
    const limits = fc.record(
      { maxEntries: fc.integer({ min: 1, max: 5 }), maxDiskBytes: fc.nat(3000) },
      { requiredKeys: [] },
    );
    const property = fc.property(
      fc.dictionary(key, row),
      limits,
      key,
      fc.boolean(),
      (rows, maintenance, active, fix) => {
        const folder = folderOf({ 'a.jsonl': 50, 'b.jsonl': 1, 'a.trajectory.jsonl': 50 });
        const activeKeys = new Set([`agent:main:${active}`]);
        const taken = selectItems(
          plan(rows, { maintenance, folder, activeKeys, fixMissing: fix, fixDmScope: fix }).items,
        );
        for (const [rest, { pinnedAt, sessionId }] of Object.entries(rows)) {
          const conversation = !fix && /:(group|thread):/.test(rest);
          if (!(pinnedAt || conversation || ['main', 'global', active].includes(rest))) continue;
          expect(taken.rows.filter((item) => item.key.replace('agent:main:', '') === rest)).toEqual([]);
          expect(taken.files.filter(({ name }) => name.startsWith(`${sessionId}.`))).toEqual([]);
        }
      },
    );
    fc.assert(property, { seed: 7, numRuns: 400 });
  });
});

describe('files', () => {
  it('keeps a shared transcript unless every row that names it goes', () => {
    const { items } = plan({ 'hook:a': aged(40), 'hook:b': aged(40) }, { folder: folderOf({ 's.jsonl': 40 }) });
    expect(selectItems(items).files).toMatchObject([{ name: 's.jsonl', action: 'archive' }]);
    expect(selectItems(items, new Set([items[0]?.id ?? ''])).files).toEqual([]);
  });

  it('keeps a checkpoint that a row lists', () => {
    const name = `s.checkpoint.${UUID}.jsonl`;
    const main = aged(0, 's', { compactionCheckpoints: [{ preCompaction: { sessionFile: `/old/${name}` } }] });
    expect(causes(plan({ main }, { folder: folderOf({ [name]: 90 }) }))).toEqual({});
  });

  it('leaves the conversations of a store that was set aside, even over the disk budget', () => {
    const later = `new.jsonl.reset.${stamp(35)}`;
    const folder = folderOf({
      [`sessions.json.damaged.${stamp(40)}`]: 40,
      'lost.jsonl': 90,
      [`old.jsonl.reset.${stamp(50)}`]: 50,
      [later]: 35,
    });
    const result = plan({}, { folder, maintenance: { maxDiskBytes: 0 } });
    expect(causes(result)).toEqual({ [later]: 'old-archive' });
    expect(result.warnings.map(({ code }) => code)).toEqual(['cleanup.budgetUnmet', 'cleanup.setAside']);
  });

  it('never takes a temporary file that may still be being written', () => {
    const folder = folderOf({ [`sessions.json.${UUID}.tmp`]: 60_000 / DAY_MS });
    expect(causes(plan({}, { folder, maintenance: { maxDiskBytes: 0 } }))).toEqual({});
    expect(plan({}, { folder, nowMs: NOW + HOUR_MS }).items).toMatchObject([{ cause: 'temp' }]);
  });

  it('counts each of 10,000 files in one class, and the totals match the folder', () => {
    const endings = ['.jsonl', '.trajectory.jsonl', `.jsonl.reset.${stamp(3)}`, `.checkpoint.${UUID}.jsonl`, '.txt'];
    const names = Array.from({ length: 10_000 }, (_, n) => [`s${Math.floor(n / 5)}${endings[n % 5]}`, 3]);
    const { disk } = plan(many(500, 'hook:', 1), { folder: folderOf(Object.fromEntries(names)), detailed: true });
    const counted = (files: number) => ({ files, bytes: files * 400 });
    expect(disk?.kinds).toEqual({
      transcripts: counted(500),
      strays: counted(3500),
      archives: counted(2000),
      trajectories: counted(2000),
      other: counted(2000),
      store: counted(0),
    });
  });

  it('knows the size of a store to the byte', () => {
    const row = fc.dictionary(fc.string({ unit: 'grapheme' }), fc.jsonValue({ maxDepth: 3 }));
    const property = fc.property(fc.dictionary(fc.string(), row, { minKeys: 1 }), (store) => {
      const written = new TextEncoder().encode(JSON.stringify(store, null, 2)).length;
      expect(storeBytes(Object.entries(store).map(([key, row]) => ({ key, row })))).toBe(written);
    });
    fc.assert(property, { seed: 7 });
  });
});
