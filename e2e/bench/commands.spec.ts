import { expect } from '../support';
import { CLI } from '../support/command-line';
import { everyNthRound, interleaved, report, withinTimes } from './figures';
import { MB, rowsLabel, SIZES, test } from './homes';
import { program, timeCommand } from './processes';

const ROUNDS = 15;

// All run on OpenClaw's Node 24, whose compile cache the warm-up round fills.
for (const rows of SIZES) {
  test(`commands at ${rows} rows`, async ({ makeHome }) => {
    const { storePath, openclaw, readRows } = await makeHome({ rows });
    const { env, installation } = openclaw;
    const keys = Object.keys(readRows());
    const removals = new Set<number>();

    const commands = {
      'sessions --json --limit all': (stdout: string) =>
        expect(JSON.parse(stdout).sessions.map(({ key }: { key: string }) => key)).toEqual(keys),
      'sessions cleanup --dry-run --json': (stdout: string) => {
        const { beforeCount, afterCount } = JSON.parse(stdout);
        expect(beforeCount).toBe(rows);
        expect(afterCount).toBeLessThan(rows);
        removals.add(rows - afterCount);
      },
      // The oldest row is a cron job's.
      'sessions cleanup --dry-run': (stdout: string) => expect(stdout).toContain(`job-${rows - 1}`),
    };
    for (const [command, check] of Object.entries(commands)) {
      const args = command.split(' ');
      const ms = await interleaved(ROUNDS, {
        tidewatch: () => timeCommand([installation.node, CLI, ...args], env, check),
        floor: () =>
          timeCommand([installation.node, program('parse-store.cjs'), storePath], env, (stdout) =>
            expect(Number(stdout)).toBe(rows),
          ),
        openclaw: everyNthRound(5, () => timeCommand([installation.node, installation.entry, ...args], env, check)),
      });
      const work = `\`${command}\`, ${rowsLabel(rows)}`;
      report({ work, unit: 'ms', ...ms, ...withinTimes(2, ms.tidewatch, ms.floor, 'the floor') });
    }
    expect([...removals], 'both programs plan as many removals').toHaveLength(1);
    expect(Object.keys(readRows())).toEqual(keys);
  });
}

test('search', async ({ makeHome }) => {
  const [rows, everyNth] = [2000, 100];
  const { sessionsDir, openclaw } = await makeHome({
    rows,
    transcriptBytes: () => (1000 * MB) / rows,
    // The other transcripts are full of these words, in other orders.
    lastReply: (index) => (index % everyNth ? 'Done.' : 'The Spare Key is under the blue heron.'),
  });
  const phrase = 'spare key is under the blue heron';
  // grep is at its fastest where it need not decode characters.
  const env = { ...openclaw.env, LC_ALL: 'C' };
  const ms = await interleaved(5, {
    tidewatch: () =>
      timeCommand([openclaw.installation.node, CLI, 'sessions', 'search', phrase, '--json'], env, (stdout) =>
        expect(JSON.parse(stdout).hits).toHaveLength(rows / everyNth),
      ),
    floor: () =>
      timeCommand(['grep', '-ric', phrase, sessionsDir], env, (stdout) =>
        expect(stdout.match(/:1$/gm)).toHaveLength(rows / everyNth),
      ),
  });
  report({
    work: 'Search 1 GB of transcripts',
    unit: 'ms',
    ...ms,
    ...withinTimes(3, ms.tidewatch, ms.floor, '`grep -ric`'),
  });
});
