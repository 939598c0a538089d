import { expect } from '../support';
import { interleaved, median, report, withinTimes } from './figures';
import { lastReplyOf, MB, test } from './homes';
import { timeOpening } from './opening';

test('long transcript', async ({ makeHome, launch }) => {
  const peaksMb = { short: [] as number[], long: [] as number[] };
  const opener = async (bytes: number, peaks: number[]): Promise<() => Promise<number>> => {
    // The window starts on chat 0, and chat 1 is the one to open.
    const home = await makeHome({ rows: 2, transcriptBytes: (index) => (index === 1 ? bytes : 8000) });
    return async () => {
      const app = await launch({ home: home.dir });
      await expect(app.page.getByRole('article').last()).toContainText(lastReplyOf(0));
      const ms = await app.page.evaluate(timeOpening, ['Bo Birch 1', lastReplyOf(1)] as const);
      await expect(app.page.getByRole('article').last()).toBeInViewport();
      const processes = await app.electron.evaluate(({ app }) => app.getAppMetrics());
      peaks.push(processes.reduce((sum, { memory }) => sum + (memory.peakWorkingSetSize * 1024) / MB, 0));
      await app.close();
      return ms;
    };
  };
  const ms = await interleaved(5, {
    long: await opener(450 * MB, peaksMb.long),
    short: await opener(MB, peaksMb.short),
  });
  const work = 'Open a 450 MB transcript';
  report({ work, unit: 'ms', tidewatch: ms.long, floor: ms.short, ...withinTimes(2, ms.long, ms.short, 'a 1 MB one') });

  const [long, short] = [median(peaksMb.long), median(peaksMb.short)];
  expect(short, 'the peak memory that Electron reports').toBeGreaterThan(0);
  report({
    ...{ work: 'Peak memory of all processes, with it open', unit: 'MB', tidewatch: long, floor: short },
    result: `${long < short ? '' : '+'}${(long - short).toFixed(1)} MB`,
    target: 'under +100 MB',
    met: long - short < 100,
  });
});
