import type { ConversationRef } from '../api/transcript';
import type { Config } from '../config/schema';
import { parseKey } from '../routing/keys';
import { sessionName } from '../sessions/name';
import { type SessionRow, sessionHandle } from '../sessions/row';
import type { Steps } from '../time/pause';
import type { Zone } from '../time/zone';
import { reason, type Text } from '../words';
import { type CallLog, callCount } from './call-log';
import { type DayRange, dayFinder } from './days';
import { CallCursor, type ModelCall, USAGE_SOURCES, type UsageSource } from './packed-calls';
import { costFinder } from './prices';

const CALLS_A_STEP = 2000;

/** Whose calls they are. `handle` is set while the session has a row. */
export type UsageChat = Readonly<{ id: string; agentId?: string; name: Text; handle?: string; source?: UsageSource }>;

/** A transcript's owner up to `untilMs`. Without `key`, nothing tells whose it is. */
export type Tenure = Readonly<{ key?: string; row?: SessionRow; hasRow?: boolean; untilMs?: number }>;

/** A transcript, as a source found it. */
export type LoggedTranscript = Readonly<{
  id: string;
  agentId: string;
  log: CallLog;
  /** A copy is made later than its original. */
  createdAt: number;
  isBackup: boolean;
  /** Oldest first: a restore can hand a transcript to another chat. */
  tenures: readonly Tenure[];
  conversationAt(place: number): ConversationRef;
}>;

/** A null `cost` is unknown, which is not free. `call` moves on after the visit. */
export type CountedCall = Readonly<{
  call: ModelCall;
  transcript: LoggedTranscript;
  chat: UsageChat;
  source: UsageSource;
  day: number;
  cost: number | null;
}>;

export type Ledger = Readonly<{ transcripts: readonly LoggedTranscript[]; config: Config; zone: Zone }>;

const UNKNOWN_CHAT: UsageChat = { id: 'unknown', name: reason('usage.unknownChat') };

export function usageChat(agentId: string, { key, row = {}, hasRow }: Tenure): UsageChat {
  if (key === undefined) return UNKNOWN_CHAT;
  const parsed = parseKey(key);
  const handle = hasRow ? sessionHandle({ agentId, key }) : undefined;
  const source = USAGE_SOURCES.find((each) => each === parsed.kind && each !== 'other');
  return { id: key, agentId, name: sessionName(key, row, parsed), handle, source };
}

/** A `Set` of a million pairs would take several times the memory. */
class SeenCalls {
  private readonly times: Float64Array;
  private readonly hashes: Uint32Array;

  constructor(most: number) {
    this.times = new Float64Array(Math.ceil(most * 1.5) + 1);
    this.hashes = new Uint32Array(this.times.length);
  }

  /** False if it was there already. */
  add({ atMs, idHash }: ModelCall): boolean {
    const { times, hashes } = this;
    // An empty slot holds 0.
    const time = atMs + 1;
    let slot = ((idHash ^ Math.imul(atMs, 0x9e3779b1)) >>> 0) % times.length;
    for (; times[slot] !== 0; slot = (slot + 1) % times.length)
      if (times[slot] === time && hashes[slot] === idHash) return false;
    times[slot] = time;
    hashes[slot] = idHash;
    return true;
  }
}

function originalsFirst(a: LoggedTranscript, b: LoggedTranscript): number {
  const isUnowned = ({ tenures }: LoggedTranscript): number => Number(tenures[0]?.key === undefined);
  return a.createdAt - b.createdAt || isUnowned(a) - isUnowned(b) || Number(a.isBackup) - Number(b.isBackup);
}

/** What set a call off. In an automated session, a prompt that does not say so is that session's all the same. */
function sourceOf({ kind: { source } }: ModelCall, chat: UsageChat): UsageSource {
  return source === 'person' || source === 'other' ? (chat.source ?? source) : source;
}

/** Visits each call of these days once, for the chat of the oldest transcript that holds it. */
export function* countCalls(ledger: Ledger, { first, last }: DayRange, visit: (call: CountedCall) => void): Steps {
  const transcripts = ledger.transcripts.toSorted(originalsFirst);
  const seen = new SeenCalls(transcripts.reduce((sum, { log }) => sum + callCount(log), 0));
  const dayOf = dayFinder(ledger.zone);
  const costOf = costFinder(ledger.config);
  const chats = new Map<string, UsageChat>();
  const chatOf = (agentId: string, tenure: Tenure): UsageChat => {
    const name = `${agentId}/${tenure.key}`;
    if (!chats.has(name)) chats.set(name, usageChat(agentId, tenure));
    return chats.get(name) as UsageChat;
  };

  for (const transcript of transcripts) {
    const { log, agentId, tenures } = transcript;
    const owners = tenures.map((tenure) => ({ chat: chatOf(agentId, tenure), untilMs: tenure.untilMs ?? Infinity }));
    const call = new CallCursor(log);
    for (let index = 0; index < callCount(log); index++) {
      if (index % CALLS_A_STEP === 0) yield;
      call.moveTo(index);
      const day = dayOf(call.atMs);
      if (day < first || day > last || !seen.add(call)) continue;
      const chat = owners.find(({ untilMs }) => call.atMs <= untilMs)?.chat ?? UNKNOWN_CHAT;
      visit({ call, transcript, chat, day, source: sourceOf(call, chat), cost: costOf(call) });
    }
  }
}
