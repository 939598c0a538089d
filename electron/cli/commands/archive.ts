import type { Command } from 'commander';
import type { RecoveryPreview, SearchResult } from '../../../shared/api/archive';
import { wallTime } from '../../../shared/time/zone';
import { reason, say } from '../../../shared/words';
import { count } from '../../../shared/words/word';
import { systemClock } from '../../home/clock';
import { insteadLines } from '../elsewhere';
import { printable, printError, printResult } from '../output';
import { noteStandIn, withBackend } from '../run';

const MOST_HITS = 100_000;

type ListFlags = Readonly<{ limit: number | 'all' }>;

/** Fewer than `limit` and still limited, it was the gateway's own search that left some out. */
function readableHits({ hits, limited }: SearchResult, limit: ListFlags['limit']): string[] {
  if (hits.length === 0) return ['No matches.'];
  const lines = hits.flatMap(({ sessionKey, conversationId, file, mayBeEarlier, atMs, sender, snippet }) => {
    const owner = sessionKey ?? say(reason('archive.ownerUnknown'));
    const time = atMs === null ? '' : `  ${wallTime(atMs, systemClock.zone)}`;
    const standing = mayBeEarlier ? 'current or earlier' : file ? 'archived' : 'current';
    return [`${owner}  ${conversationId}  ${standing}${time}`, `  ${sender ? `${sender}: ` : ''}${snippet}`];
  });
  const total = count(hits.length, 'match', 'matches');
  const remedy = hits.length === limit ? 'raise --limit for more' : 'use more words to find others';
  return [...lines.map(printable), '', limited ? `The first ${total}; ${remedy}.` : `${total}.`];
}

function addSearch(sessions: Command): void {
  sessions
    .command('search <text...>')
    .description('find text in the current and earlier conversations of every agent')
    .action((words: string[], _, command: Command) =>
      withBackend<ListFlags>(command, async (backend, { json, agent, limit }) => {
        const result = await backend.call('search.run', {
          text: words.join(' '),
          agentId: agent,
          limit: limit === 'all' ? MOST_HITS : Math.min(limit, MOST_HITS),
        });
        const hits = result.hits.map((hit) => ({ ...hit, name: hit.name && say(hit.name) }));
        await printResult(json, { ...result, hits }, () => readableHits(result, limit));
        for (const problem of result.problems) printError(problem);
        await noteStandIn(backend);
      }),
    );
}

function addList(sessions: Command): void {
  sessions
    .command('archive [key]')
    .description('list the earlier conversations of every agent, or of one session, with why each ended')
    .action((key: string | undefined, _, command: Command) =>
      withBackend<ListFlags>(command, async (backend, flags) => {
        const { archiveLines, archiveReport } = await import('../archive-report');
        const { agent: agentId } = flags;
        const listing = await backend.call(
          'archive.list',
          key === undefined ? { agentId } : { session: { key, agentId } },
        );
        // The listing's default limit would hide conversations from a script that did not ask for one.
        const isLimited = flags.limit !== 'all' && command.getOptionValueSourceWithGlobals('limit') === 'cli';
        const report = archiveReport(listing, isLimited ? Number(flags.limit) : undefined);
        await printResult(flags.json, report, archiveLines);
        for (const problem of listing.problems) printError(problem);
        await noteStandIn(backend);
      }),
    );
}

function addRestore(sessions: Command): void {
  sessions
    .command('restore <key> <id>')
    .description(
      'make an earlier conversation current, by the id that "archive" or "search" prints, or "previous", and archive the one it replaces',
    )
    .option('--force', "even if it is known to be another session's")
    .option('--file <name>', 'which of its files, such as a backup')
    .action((key: string, sessionId: string, _, command: Command) =>
      withBackend<{ force?: boolean; file?: string }>(command, async (backend, { json, agent, force, file }) => {
        const outcome = await backend.call('archive.restore', { key, agentId: agent, sessionId, force, file });
        await printResult(json, outcome, ({ sessionKey, archive, keptAs = archive, warnings = [] }) =>
          [
            `${sessionKey} now holds the conversation ${outcome.sessionId}.`,
            ...(keptAs && !outcome.openedApart ? [`The one it replaced is kept as ${keptAs}.`] : []),
            ...warnings,
            ...insteadLines(outcome.instead),
          ].map(printable),
        );
        if (outcome.openedApart) process.exitCode = 1;
      }),
    );
}

function recoveryLines({ storePath, sessions, named, waiting }: RecoveryPreview, dryRun = false): string[] {
  return [
    `${count(sessions, 'session')} ${dryRun ? 'would come' : 'came'} back to ${storePath}.`,
    ...named.map(({ key }) => `  ${key}`),
    ...(waiting > 0 ? [`Still to be restored from the archive: ${count(waiting, 'conversation')}.`] : []),
  ].map(printable);
}

function addRecover(sessions: Command): void {
  sessions
    .command('recover')
    .description('rebuild a damaged or missing store from every row that can be read')
    .option('--dry-run', 'show what would come back, and change nothing')
    .action((_, command: Command) =>
      withBackend<{ dryRun?: boolean }>(command, async (backend, { json, agent, dryRun }) => {
        const agentId = agent ?? (await backend.call('home.state', {})).defaultAgentId;
        const preview = await backend.call('archive.previewRecovery', { agentId });
        const { fingerprint, named, ...counts } = preview;
        const outcome = dryRun ? undefined : await backend.call('archive.recover', { agentId, fingerprint });
        await printResult(json, { ...counts, ...outcome, dryRun: Boolean(dryRun) }, () =>
          recoveryLines(preview, dryRun),
        );
      }),
    );
}

export function addArchive(sessions: Command): void {
  addList(sessions);
  addSearch(sessions);
  addRestore(sessions);
  addRecover(sessions);
}
