import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from '../support';
import { CLI } from '../support/command-line';
import { keyOf } from './content';
import { type DatabaseHome, EVENTS_EACH, makeDatabaseHome } from './database-home';
import { everyNthRound, interleaved, report, withinTimes } from './figures';
import { lastReplyOf, MB, test } from './homes';
import { timeOpening } from './opening';
import { program, timeCommand } from './processes';

const ROWS = 5000;
const FOUND_IN_EVERY = 100;
const MOST_SEARCH_MB = 300;

const lastReply = (index: number): string =>
  lastReplyOf(index) + (index % FOUND_IN_EVERY ? '' : ' The Spare Key is under the blue heron.');

const homes: DatabaseHome[] = [];
test.afterAll(() => Promise.all(homes.map(({ openclaw }) => openclaw.dispose())));

test('database', async ({ model, launch }) => {
  for (const rows of [ROWS, 2]) homes.push(await makeDatabaseHome(model.url, rows, lastReply));
  const [{ openclaw, file }, tiny] = homes as [DatabaseHome, DatabaseHome];
  const { env, installation } = openclaw;
  const floor = (what: 'rows' | 'events', count: number) => () =>
    timeCommand([installation.node, program('read-database.cjs'), what, file], env, (stdout) =>
      expect(Number(stdout)).toBe(count),
    );

  const args = ['sessions', '--json', '--limit', 'all', '--agent', 'main'];
  const listsAll = (stdout: string): void =>
    expect(JSON.parse(stdout).sessions.map(({ key }: { key: string }) => key)).toEqual(
      Array.from({ length: ROWS }, (_, index) => keyOf(index)),
    );
  const listing = await interleaved(15, {
    tidewatch: () => timeCommand([installation.node, CLI, ...args], env, listsAll),
    floor: floor('rows', ROWS),
    openclaw: everyNthRound(5, () => timeCommand([installation.node, installation.entry, ...args], env, listsAll)),
  });
  report({
    work: '`sessions --json --limit all`, database',
    unit: 'ms',
    ...listing,
    ...withinTimes(2, listing.tidewatch, listing.floor, 'the floor'),
  });

  const PEAK_FILE = join(openclaw.root, 'peak');
  const search = [installation.node, '--require', program('memory-probe.cjs'), CLI, 'sessions', 'search', '--json'];
  let peakMb = 0;
  const searching = await interleaved(5, {
    tidewatch: () =>
      timeCommand([...search, 'spare key is under the blue heron'], { ...env, PEAK_FILE }, (stdout) => {
        expect(JSON.parse(stdout).hits).toHaveLength(ROWS / FOUND_IN_EVERY);
        peakMb = Math.max(peakMb, (Number(readFileSync(PEAK_FILE, 'utf8')) * 1024) / MB);
      }),
    floor: floor('events', ROWS * EVENTS_EACH),
  });
  report({
    work: 'Search 500,000 events',
    unit: 'ms',
    ...searching,
    ...withinTimes(2, searching.tidewatch, searching.floor, 'the floor'),
  });
  report({
    work: 'Peak memory of that search',
    unit: 'MB',
    tidewatch: peakMb,
    target: `under ${MOST_SEARCH_MB} MB`,
    met: peakMb < MOST_SEARCH_MB,
  });

  // The window starts on chat 0, and chat 1 is the one to open.
  const opener = (home: string) => async () => {
    const app = await launch({ home });
    await expect(app.page.getByRole('article').last()).toContainText(lastReplyOf(0));
    const ms = await app.page.evaluate(timeOpening, ['Bo Birch 1', lastReplyOf(1)] as const);
    await app.close();
    return ms;
  };
  const opening = await interleaved(5, { tidewatch: opener(openclaw.stateDir), floor: opener(tiny.openclaw.stateDir) });
  report({
    work: 'Open a conversation in that database',
    unit: 'ms',
    ...opening,
    ...withinTimes(2, opening.tidewatch, opening.floor, 'on a home of two sessions'),
  });
});
