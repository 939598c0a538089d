import { join } from 'node:path';
import { ensureElectron } from '../../electron/runtime/electron.js';
import { rootFlags } from '../../electron/runtime/machine.js';
import { expect, ROOT } from '../support';
import { interleaved, report, withinTimes } from './figures';
import { rowsLabel, test } from './homes';
import { program, Running } from './processes';

for (const [rows, mostTimes] of [
  [500, 1.5],
  [5000, 2],
] as const) {
  test(`launch at ${rows} rows`, async ({ makeHome, sandbox }) => {
    const home = await makeHome({ rows });
    const { executable } = await ensureElectron();
    const chats = Object.keys(home.readRows()).filter((key) => key.includes(':telegram:')).length;

    // Not through Playwright, whose debugger adds the same delay to both and so flatters the ratio.
    const timeLaunch = async (app: string, profile: string, lines: number): Promise<number> => {
      const flags = [`--user-data-dir=${join(sandbox.dir, profile)}`, ...rootFlags];
      const env = { ...sandbox.env, OPENCLAW_STATE_DIR: home.dir };
      const electron = new Running([executable, '-r', program('paint-probe.cjs'), app, ...flags], env);
      try {
        const painted = await electron.says('Painted');
        const ms = performance.now() - electron.startMs;
        expect(Number(painted)).toBe(lines);
        return ms;
      } finally {
        await electron.stop();
      }
    };
    const ms = await interleaved(9, {
      // The heading and the fold of automated sessions are lines too.
      tidewatch: () => timeLaunch(ROOT, 'tidewatch', chats + 2),
      floor: () => timeLaunch(program('empty-window.cjs'), 'empty', 1),
    });
    const work = `Launch to a filled table, ${rowsLabel(rows)}`;
    report({ work, unit: 'ms', ...ms, ...withinTimes(mostTimes, ms.tidewatch, ms.floor, 'an empty window') });
  });
}
