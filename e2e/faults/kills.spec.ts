import { EventEmitter, once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import fc from 'fast-check';
import { startTelegramServer } from '../../electron/testing/telegram-server';
import { type TempHome, transcriptText } from '../../electron/testing/temp-home';
import { Failure } from '../../shared/failure';
import { archiveName } from '../../shared/sessions/file-names';
import { DAY_MS } from '../../shared/time/units';
import { expect } from '../support';
import type { GatewayProcess } from '../support/command-line';
import { test } from '../support/with-command-line';
import { notOnceOnDisk } from './confirmed';
import { numberedReply, Queues } from './queues';

const KILLS = Number(process.env.TIDEWATCH_KILLS ?? 14);
const SEED = Number(process.env.TIDEWATCH_SEED ?? 1);
const RESET_KEY = 'agent:main:direct:resets';

const ACTIVITIES = ['turn', 'reset', 'restore', 'cleanup', 'undo', 'inbox', 'outbox'] as const;
type Activity = Exclude<(typeof ACTIVITIES)[number], 'outbox'>;

/** What the gateway has confirmed, and what it was in the middle of. */
class Ledger {
  readonly messages: string[] = [];
  readonly killedDuring = { turn: 0, reset: 0, restore: 0, cleanup: 0, undo: 0, inbox: 0 };
  readonly inFlight = new Set<Activity>();
  /** The conversation that the last confirmed reset or restore made current. */
  current?: string;
  unanswered: { text: string; peerId: string }[] = [];
  private sent = 0;
  private readonly beginnings = new EventEmitter();

  begins(what: Activity): Promise<unknown> {
    return once(this.beginnings, what);
  }

  async doing<Value>(what: Activity, work: Promise<Value>): Promise<Value> {
    this.inFlight.add(what);
    this.beginnings.emit(what);
    const value = await work;
    this.inFlight.delete(what);
    return value;
  }

  /** A message with no answer is sent again, under the same id, as a bridge would. */
  async say(gateway: GatewayProcess, peerId: string, text = `message ${this.sent++}`): Promise<string> {
    const message = { text, peerId };
    this.unanswered.push(message);
    const { sessionId } = await gateway.send(text, { peerId, messageId: text });
    this.unanswered = this.unanswered.filter((each) => each !== message);
    this.messages.push(text);
    return sessionId;
  }
}

async function chat(gateway: GatewayProcess, ledger: Ledger): Promise<void> {
  for (let peer = 0; ; peer++) await ledger.doing('turn', ledger.say(gateway, `peer${peer % 3}`));
}

async function resetAndRestore(gateway: GatewayProcess, ledger: Ledger): Promise<void> {
  for (;;) {
    const sessionId = await ledger.say(gateway, 'resets');
    ledger.current = (await ledger.doing('reset', gateway.call('sessions.reset', { key: RESET_KEY }))).sessionId;
    await ledger.doing('restore', gateway.call('archive.restore', { key: RESET_KEY, sessionId }));
    ledger.current = sessionId;
    ledger.current = (await ledger.doing('reset', gateway.call('sessions.reset', { key: RESET_KEY }))).sessionId;
  }
}

async function cleanAndUndo(gateway: GatewayProcess, ledger: Ledger): Promise<void> {
  for (;;) {
    const { planId } = await gateway.call('cleanup.preview', {});
    await ledger.doing('cleanup', gateway.call('cleanup.apply', { planId }));
    await ledger.doing('undo', gateway.call('cleanup.undo', {}));
  }
}

/** Old rows and old archives, which every cleanup removes and every undo must bring back. */
function addOldHistory(home: TempHome): { keys: string[]; texts: string[] } {
  const atMs = Date.now() - 90 * DAY_MS;
  const ids = Array.from({ length: 15 }, (_, index) => `old${index}`);
  home.writeRows(Object.fromEntries(ids.map((id) => [`agent:main:hook:${id}`, { sessionId: id, updatedAt: atMs }])));
  for (const id of ids) {
    home.writeTranscript(`${id}.jsonl`, transcriptText(id, atMs, [`row ${id}`]));
    home.writeTranscript(
      archiveName(`was-${id}.jsonl`, 'reset', atMs),
      transcriptText(`was-${id}`, atMs, [`archive ${id}`]),
    );
  }
  return { keys: Object.keys(home.rows()), texts: ids.flatMap((id) => [`row ${id}`, `archive ${id}`]) };
}

test(`loses nothing confirmed in ${KILLS} kills`, async ({ cli, home, model }) => {
  test.setTimeout(120_000 + KILLS * 10_000);
  const telegram = await startTelegramServer();
  const queues = new Queues(telegram);
  model.always(numberedReply);
  home.writeConfig({
    ...model.config,
    channels: { telegram: { ...telegram.config, allowFrom: ['*'], dmPolicy: 'open' } },
    session: { dmScope: 'per-peer', reset: { mode: 'idle' }, maintenance: { mode: 'warn' } },
  });
  const old = addOldHistory(home);
  const ledger = new Ledger();
  let interrupted = 0;
  let gateway = await cli.startGateway();

  for (const [round, delayMs] of fc.sample(fc.noBias(fc.nat(40)), { seed: SEED, numRuns: KILLS }).entries()) {
    const aim = ACTIVITIES[round % ACTIVITIES.length] ?? 'turn';
    // The outbox is busiest just after Telegram has taken a reply, with others behind it.
    const aimedAt = aim === 'outbox' ? telegram.nextSent() : ledger.begins(aim);
    const compose = async (): Promise<void> => {
      for (;;) await ledger.doing('inbox', queues.throughComposer(gateway));
    };
    queues.throughTelegram();
    const workers = [chat, resetAndRestore, cleanAndUndo, compose].map((work) =>
      work(gateway, ledger).catch((error) => error),
    );
    await Promise.race([aimedAt, ...workers]);
    await sleep(delayMs);
    await gateway.stop('SIGKILL');
    queues.noteWhatTheKillLeft(home);
    expect(
      (await Promise.all(workers)).filter((error) => error instanceof Failure),
      `refusals in round ${round}`,
    ).toEqual([]);
    for (const what of ledger.inFlight) ledger.killedDuring[what]++;

    const rows = home.rows();
    const settled = !ledger.inFlight.has('reset') && !ledger.inFlight.has('restore');
    if (settled && ledger.current) expect(rows[RESET_KEY]?.sessionId, `round ${round}`).toBe(ledger.current);
    ledger.current = undefined;
    ledger.inFlight.clear();

    gateway = await cli.startGateway();
    for (const { peerId, text } of ledger.unanswered.splice(0)) await ledger.say(gateway, peerId, text);
    const { undoable } = await gateway.call('cleanup.history', {});
    const halfDone = undoable !== null && undoable.state !== 'done';
    expect(await gateway.call('cleanup.due', {})).toMatchObject({ unfinished: halfDone });
    if (halfDone) interrupted++;
    if (undoable?.state === 'interrupted' && round % 2 === 0) await gateway.call('cleanup.finish', {});
    if (undoable) expect(await gateway.call('cleanup.undo', {})).toMatchObject({ failures: [] });

    await queues.expectSettled(gateway, home, round);
    expect(notOnceOnDisk([...ledger.messages, ...queues.messages, ...old.texts], home), `round ${round}`).toEqual([]);
    expect(Object.keys(home.rows()), `round ${round}`).toEqual(expect.arrayContaining(old.keys));
  }

  await gateway.stop();
  await telegram.close();
  expect(ledger.messages.length).toBeGreaterThan(KILLS);
  expect(queues.found.waitingIn).toBeGreaterThan(0);
  expect(queues.found.waitingOut + queues.found.inMidSend).toBeGreaterThan(0);
  console.log({
    kills: KILLS,
    seed: SEED,
    confirmedMessages: ledger.messages.length + queues.messages.length,
    repliesDelivered: telegram.sent.length,
    ...queues.found,
    ...ledger.killedDuring,
    interrupted,
  });
});
