import { copyFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Input, OperationName, Output } from '../../shared/api';
import { archiveName } from '../../shared/sessions/file-names';
import { DAY_MS } from '../../shared/time/units';
import { expect } from '../support';
import { CLI } from '../support/command-line';
import { sessionIdOf } from './content';
import { median, report } from './figures';
import { rowsLabel, test } from './homes';
import { program, Running } from './processes';

const ROWS = 5000;
const STARTS = 3;
const MOST_STALL_MS = 50;
const TOKEN = 'bench';

type Call = <Name extends OperationName>(name: Name, input: Input<Name>) => Promise<Output<Name>>;

/** Each checks that it covered the whole home. */
const SCANS: Readonly<Record<string, (call: Call) => Promise<void>>> = {
  'The Archive': async (call) => expect((await call('archive.list', {})).conversations).toHaveLength(ROWS),
  'A search': async (call) => expect((await call('search.run', { text: 'all for chat 4999.' })).hits).toHaveLength(2),
  Health: async (call) => expect((await call('health.audit', {})).sessionsChecked).toBe(ROWS),
  'The cleanup preview': async (call) => {
    const { plans } = await call('cleanup.preview', { allAgents: true, detailed: true, fixMissing: true });
    expect(plans[0]?.items.length).toBeGreaterThan(ROWS / 10);
  },
  'The Rules preview': async (call) => {
    const edits = [{ path: ['session', 'reset', 'idleMinutes'], value: 60 }];
    expect((await call('rules.preview', { edits })).sessions).toBe(ROWS);
  },
};

test('scans of a whole home', async ({ makeHome }) => {
  const { sessionsDir, openclaw } = await makeHome({ rows: ROWS, served: true, transcriptBytes: () => 50_000 });
  for (let index = 0; index < ROWS; index++) {
    const name = `${sessionIdOf(index)}.jsonl`;
    const archive = archiveName(name, 'reset', Date.now() - (index % 120) * DAY_MS);
    copyFileSync(join(sessionsDir, name), join(sessionsDir, archive));
  }

  const samples = Object.entries(SCANS).map(([name, scan]) => ({
    name,
    scan,
    stalls: [] as number[],
    times: [] as number[],
  }));
  // A new process each time, so that nothing is cached.
  for (let start = 0; start < STARTS; start++) {
    const command = [process.execPath, '--require', program('stall-probe.cjs'), CLI, 'gateway', '--port', '0'];
    const gateway = new Running(command, { ...openclaw.env, TIDEWATCH_TOKEN: TOKEN });
    const url = await gateway.says('Listening on');
    const call: Call = async (name, input) => {
      const headers = { authorization: `Bearer ${TOKEN}`, 'content-type': 'application/json' };
      const response = await fetch(`${url}/v1/operations/${name}`, {
        method: 'POST',
        headers,
        body: JSON.stringify(input),
      });
      return (await response.json()).result;
    };
    const longestStallMs = async (): Promise<number> => {
      gateway.child.kill('SIGUSR2');
      return Number(await gateway.says('Longest stall'));
    };
    try {
      await call('sessions.list', {});
      for (const { scan, stalls, times } of samples) {
        await longestStallMs();
        const startMs = performance.now();
        await scan(call);
        times.push(performance.now() - startMs);
        stalls.push(await longestStallMs());
      }
    } finally {
      await gateway.stop();
    }
  }

  for (const { name, stalls, times } of samples) {
    const longest = Math.max(...stalls);
    report({
      ...{ work: `${name}: longest stall, ${rowsLabel(ROWS)}`, unit: 'ms', tidewatch: longest },
      ...{ result: `done in ${Math.round(median(times))} ms`, target: `none over ${MOST_STALL_MS} ms` },
      met: longest <= MOST_STALL_MS,
    });
  }
});
