import { cpus, loadavg, platform, totalmem } from 'node:os';
import type { Reporter, TestCase, TestResult } from '@playwright/test/reporter';
import { FIGURE, type Figure } from './figures';

const HEADINGS = ['Work', 'Tidewatch', 'OpenClaw', 'Floor', 'Result', 'Target', ''];

function cellsOf({ work, unit, tidewatch, openclaw, floor, result = '', target = '', met }: Figure): string[] {
  const amounts = [tidewatch, openclaw, floor].map((amount) =>
    amount === undefined
      ? ''
      : `${amount.toLocaleString('en', { maximumFractionDigits: amount < 100 ? 1 : 0 })} ${unit}`,
  );
  return [work, ...amounts, result, target, met === undefined ? '' : met ? 'met' : 'MISSED'];
}

/** Ends a run with its figures, as a Markdown table. Those of a measurement whose work was wrong are left out. */
export default class FigureReporter implements Reporter {
  private readonly figures: Figure[] = [];
  private readonly loadAtStart = loadavg()[0] ?? 0;

  onTestEnd(_: TestCase, { status, annotations }: TestResult): void {
    if (status !== 'passed') return;
    for (const { type, description = '' } of annotations)
      if (type === FIGURE) this.figures.push(JSON.parse(description));
  }

  onEnd(): void {
    if (this.figures.length === 0) return;
    const rows = [HEADINGS, ...this.figures.map(cellsOf)];
    const widths = HEADINGS.map((_, column) => Math.max(3, ...rows.map((row) => row[column]?.length ?? 0)));
    rows.splice(
      1,
      0,
      widths.map((width) => '-'.repeat(width)),
    );
    const lines = rows.map((row) => `| ${row.map((cell, column) => cell.padEnd(widths[column] ?? 0)).join(' | ')} |`);
    const machine = `${cpus().length} × ${cpus()[0]?.model}, ${Math.round(totalmem() / 2 ** 30)} GB, ${platform()}`;
    console.log(`\n${machine}, Node ${process.versions.node}, load ${this.loadAtStart.toFixed(1)} at the start\n`);
    console.log(lines.join('\n'));
  }
}
