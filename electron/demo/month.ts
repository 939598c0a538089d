import { randomUUID } from 'node:crypto';
import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { roughTokens } from '../../shared/context/breakdown';
import type { EndCause, Ending } from '../../shared/lifecycle/ending';
import { cronKey, mainKey } from '../../shared/routing/keys';
import { routeMessage } from '../../shared/routing/route';
import { archiveName } from '../../shared/sessions/file-names';
import type { SessionName } from '../../shared/sessions/row';
import { DAY_MS, HOUR_MS, MINUTE_MS, SECOND_MS } from '../../shared/time/units';
import { USUAL_DAYS } from '../../shared/usage/days';
import { pricedUsage } from '../models/usage';
import type { SessionRecords } from '../records/records';
import { randomHex } from '../store/crypto';
import { PRIVATE_FILE } from '../store/files';
import { DEMO_PRICES, HEARTBEAT_HOURS } from './files';
import { BRIEFS, CATALOGUE, RUNAWAY, TOPICS } from './month-story';
import { type Chat, CRON_JOB, HEARTBEAT_TEXT } from './story';

/** The story itself tells the days since. */
const LAST_DAY_AGO = 3;
const PROMPT_TOKENS = 1500;

/** A transcript of the past. Played through the gateway, a month would keep the demo from opening for seconds. */
class Past {
  readonly sessionId = randomUUID();
  readonly startedAt: number;
  tokens = PROMPT_TOKENS;
  private readonly lines: object[];
  private parentId: string | null = null;

  constructor(
    readonly session: SessionName,
    public atMs: number,
    private readonly model: keyof typeof DEMO_PRICES = 'heron-large',
  ) {
    this.startedAt = atMs;
    this.lines = [{ type: 'session', version: 3, id: this.sessionId, timestamp: new Date(atMs).toISOString() }];
  }

  get text(): string {
    return this.lines.map((line) => `${JSON.stringify(line)}\n`).join('');
  }

  hears(content: string, from: object, tokens = roughTokens(content.length)): this {
    this.tokens += tokens;
    return this.add({ role: 'user', content, __openclaw: from });
  }

  says(text: string, output = roughTokens(text.length)): this {
    return this.answers({ type: 'text', text }, 'stop', output);
  }

  reads(path: string, text: string, tokens = roughTokens(text.length)): this {
    const id = randomHex(4);
    this.answers({ type: 'toolCall', id, name: 'read', arguments: { path } }, 'toolUse', 30);
    this.tokens += tokens;
    return this.add({ role: 'toolResult', toolCallId: id, toolName: 'read', content: [{ type: 'text', text }] });
  }

  private answers(block: object, stopReason: string, output: number): this {
    const usage = pricedUsage({ input: this.tokens, output, cacheRead: 0, cacheWrite: 0 }, DEMO_PRICES[this.model]);
    return this.add({ role: 'assistant', content: [block], provider: 'demo', model: this.model, usage, stopReason });
  }

  private add(message: object): this {
    const id = randomHex(4);
    this.atMs += 4 * SECOND_MS;
    this.lines.push({
      type: 'message',
      id,
      parentId: this.parentId,
      timestamp: new Date(this.atMs).toISOString(),
      message,
    });
    this.parentId = id;
    return this;
  }
}

function senderOf({ peerId, senderName = 'Petra Novák', channel }: Chat): object {
  return { senderId: peerId, senderName, senderChannel: channel };
}

function earlierChats({ home }: SessionRecords): Past[] {
  const begin = (chat: Chat, daysAgo: number, hour: number): Past => {
    const { agentId, sessionKey: key } = routeMessage(home.config, chat);
    const atMs = new Date(home.clock.nowMs() - daysAgo * DAY_MS).setHours(hour, (daysAgo * 17) % 60);
    return new Past({ agentId, key }, atMs, agentId === 'main' ? 'heron-large' : 'wren-mini');
  };
  const chats: Past[] = [];
  for (let daysAgo = USUAL_DAYS - 1; daysAgo >= LAST_DAY_AGO; daysAgo--) {
    for (const [at, { chat, exchanges }] of TOPICS.entries()) {
      // Those that come first write most often.
      if ((daysAgo + at) % (1 + Math.ceil(at / 2)) !== 0) continue;
      const past = begin(chat, daysAgo, 9 + 2 * at);
      for (let turn = 0; turn <= (daysAgo + at) % 3; turn++) {
        const [text = '', reply = ''] = exchanges[(daysAgo + turn) % exchanges.length] ?? [];
        past.atMs += 6 * MINUTE_MS;
        past.hears(text, senderOf(chat), 9000 + ((daysAgo * 3701) % 11_000)).says(reply, 900);
      }
      chats.push(past);
    }
  }
  const runaway = begin(RUNAWAY.chat, RUNAWAY.daysAgo, 21).hears(RUNAWAY.asked, senderOf(RUNAWAY.chat), 9000);
  for (let call = 1; call < RUNAWAY.calls; call++) runaway.reads('invoices/0417.csv', 'No such file.', 750);
  return [...chats, runaway.says(RUNAWAY.reply)];
}

function earlierBriefs(nowMs: number): Past[] {
  const session = { agentId: 'main', key: cronKey('main', CRON_JOB.id) };
  return Array.from({ length: USUAL_DAYS - LAST_DAY_AGO }, (_, day) =>
    new Past(session, new Date(nowMs - (USUAL_DAYS - 1 - day) * DAY_MS).setHours(7, 30))
      .hears(`[cron:${CRON_JOB.id} ${CRON_JOB.name}] ${CRON_JOB.message}`, { source: 'cron' })
      .says(BRIEFS[day % BRIEFS.length] ?? ''),
  );
}

function forgottenMain({ home }: SessionRecords): Past {
  const nowMs = home.clock.nowMs();
  const main = new Past({ agentId: 'main', key: mainKey(home.config, 'main') }, nowMs - (USUAL_DAYS + 1) * DAY_MS);
  main
    .hears(CATALOGUE.asked, { senderChannel: 'webchat' })
    .reads('catalogue.txt', CATALOGUE.text)
    .says(CATALOGUE.reply);
  for (let hoursAgo = USUAL_DAYS * 24 + 1; hoursAgo > 1; hoursAgo -= HEARTBEAT_HOURS) {
    main.atMs = nowMs - hoursAgo * HOUR_MS;
    main.hears(HEARTBEAT_TEXT, { source: 'heartbeat' }).says('HEARTBEAT_OK');
  }
  return main;
}

function save({ stores }: SessionRecords, past: Past, file: string): Promise<void> {
  return writeFile(join(stores.of(past.session.agentId).dir, file), past.text, { mode: PRIVATE_FILE });
}

/** Gives the size of its context, which the story goes on from. */
export async function addForgottenMain(records: SessionRecords): Promise<number> {
  const { home, stores } = records;
  const main = forgottenMain(records);
  const { sessionId, startedAt, atMs, tokens } = main;
  const row = {
    sessionId,
    sessionStartedAt: startedAt,
    lastInteractionAt: startedAt,
    updatedAt: atMs,
    totalTokens: tokens,
  };
  await home.write(async (tx) => (await stores.writable(tx, stores.of('main'))).commit(tx, [[main.session.key, row]]));
  await save(records, main, `${sessionId}.jsonl`);
  return tokens;
}

/** The month's conversations that have ended, beside the stores that the story has made. */
export async function addEarlierMonth(records: SessionRecords): Promise<void> {
  const ended = async (past: Past, cause: EndCause): Promise<Ending> => {
    const { session, sessionId, atMs, tokens } = past;
    const file = archiveName(`${sessionId}.jsonl`, 'reset', atMs);
    await save(records, past, file);
    return {
      ...session,
      sessionId,
      atMs,
      cause,
      file,
      row: { sessionId, lastInteractionAt: atMs, totalTokens: tokens },
    };
  };
  const endings = await Promise.all([
    ...earlierChats(records).map((past) => ended(past, past.session.key.includes(':direct:') ? 'idle' : 'daily')),
    ...earlierBriefs(records.home.clock.nowMs()).map((past) => ended(past, 'rerun')),
  ]);
  await records.home.write((tx) => records.endings.record(tx, endings));
}
