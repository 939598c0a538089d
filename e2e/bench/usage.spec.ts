import { readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { installPackage } from '../compat/openclaw/install';
import { expect, type Sandbox, test } from '../support';
import { CLI } from '../support/command-line';
import { interleaved, report, timesFaster, withinTimes } from './figures';
import { MB } from './homes';
import { program, timeCommand } from './processes';
import { writeUsageHome } from './usage-home';

const CCUSAGE = '20.0.24';
const CALLS = 100_000;
const MOST_MB = 300;

type Times = Readonly<{ first: number; again: number }>;

async function measure(sandbox: Sandbox, calls: number, rounds: number): Promise<Times> {
  const dir = join(sandbox.dir, 'home');
  const home = writeUsageHome(dir, calls);
  expect(home.bytes / calls, 'bytes a call').toBeGreaterThanOrEqual(3000);
  const PEAK_FILE = join(sandbox.dir, 'peak');
  const env = { ...sandbox.env, PEAK_FILE, OPENCLAW_DIR: dir, OPENCLAW_STATE_DIR: dir };
  const isExact = (stdout: string): void => expect(JSON.parse(stdout).totals.totalTokens).toBe(home.totalTokens);
  const peaksMb: number[] = [];
  const ours = async (): Promise<number> => {
    const command = [process.execPath, '--require', program('memory-probe.cjs'), CLI, 'usage', '--json'];
    const ms = await timeCommand(command, env, isExact);
    peaksMb.push((Number(readFileSync(PEAK_FILE, 'utf8')) * 1024) / MB);
    return ms;
  };
  const ccusage = [process.execPath, join(installPackage('ccusage', CCUSAGE), 'src/cli.js')];
  const { first, again, theirs } = await interleaved(rounds, {
    first: () => {
      rmSync(join(sandbox.userDataDir, 'usage-cache'), { recursive: true, force: true });
      return ours();
    },
    again: ours,
    theirs: () => timeCommand([...ccusage, 'openclaw', 'daily', '--json', '--offline'], env, isExact),
  });
  rmSync(dir, { recursive: true });

  const size = `${calls.toLocaleString('en')} calls in ${Math.round(home.bytes / MB).toLocaleString('en')} MB`;
  const beside = { unit: 'ms', floor: theirs };
  report({ work: `First report, ${size}`, ...beside, tidewatch: first, ...withinTimes(1, first, theirs, 'ccusage') });
  report({ work: `Repeated report, ${size}`, ...beside, tidewatch: again, ...timesFaster(3, again, theirs) });
  const peak = Math.max(...peaksMb);
  report({
    work: `Peak memory, ${size}`,
    unit: 'MB',
    tidewatch: peak,
    target: `under ${MOST_MB} MB`,
    met: peak < MOST_MB,
  });
  return { first, again };
}

test('usage, beside ccusage', async ({ sandbox }) => {
  const small = await measure(sandbox, CALLS, 7);
  const large = await measure(sandbox, 10 * CALLS, 3);
  for (const [which, work] of [['first', 'First'] as const, ['again', 'Repeated'] as const]) {
    const [tidewatch, floor] = [large[which], small[which]];
    report({
      work: `${work} report on ten times the data`,
      unit: 'ms',
      tidewatch,
      floor,
      ...withinTimes(10, tidewatch, floor, 'the time'),
    });
  }
});
