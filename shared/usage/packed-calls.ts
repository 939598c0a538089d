import type { TokenCounts } from '../transcript/entry';

export const USAGE_SOURCES = ['person', 'heartbeat', 'cron', 'hook', 'subagent', 'other'] as const;
export type UsageSource = (typeof USAGE_SOURCES)[number];

/** What many calls have in common. `unrecorded`: a model answered, or was stopped, and no figure was written down. */
export type CallKind = Readonly<{
  provider: string;
  model: string;
  source: UsageSource;
  outcome: 'counted' | 'estimated' | 'unrecorded';
  failed: boolean;
}>;

/** `turn` is the place of the message that it answers. A `recordedCost` of 0 is none: that is written where no price is known. */
export type ModelCall = TokenCounts &
  Readonly<{ atMs: number; idHash: number; recordedCost: number; turn: number; kind: CallKind }>;

/** A home may have a million calls, which as objects would take several times the memory. */
export type PackedCalls = Readonly<{ kinds: readonly CallKind[]; packed: Uint8Array }>;

/** Where each field lies among a call's bytes. The first three take eight, and the rest four. */
const AT = {
  atMs: 0,
  recordedCost: 8,
  turn: 16,
  idHash: 24,
  input: 28,
  output: 32,
  cacheRead: 36,
  cacheWrite: 40,
  kind: 44,
};
export const CALL_BYTES = 48;

function isSameKind(a: CallKind, b: CallKind | undefined): boolean {
  return (
    a.model === b?.model &&
    a.provider === b.provider &&
    a.source === b.source &&
    a.outcome === b.outcome &&
    a.failed === b.failed
  );
}

export class CallPacker {
  private view = new DataView(new ArrayBuffer(128 * CALL_BYTES));
  private length = 0;
  private readonly kinds: CallKind[];
  private readonly kindIndex: Map<string, number>;
  private lastKind = 0;

  /** `kinds` keep their numbers, so that these calls can be added to an earlier log's. */
  constructor(kinds: readonly CallKind[] = []) {
    this.kinds = [...kinds];
    this.kindIndex = new Map(kinds.map((kind, index) => [JSON.stringify(kind), index]));
  }

  add(call: ModelCall): void {
    const at = this.length;
    this.length += CALL_BYTES;
    if (this.length > this.view.byteLength) {
      const larger = new Uint8Array(2 * at);
      larger.set(new Uint8Array(this.view.buffer));
      this.view = new DataView(larger.buffer);
    }
    const { view } = this;
    view.setFloat64(at + AT.atMs, call.atMs);
    view.setFloat64(at + AT.recordedCost, call.recordedCost);
    view.setFloat64(at + AT.turn, call.turn);
    view.setUint32(at + AT.idHash, call.idHash);
    view.setUint32(at + AT.input, call.input);
    view.setUint32(at + AT.output, call.output);
    view.setUint32(at + AT.cacheRead, call.cacheRead);
    view.setUint32(at + AT.cacheWrite, call.cacheWrite);
    view.setUint32(at + AT.kind, this.indexOf(call.kind));
  }

  finish(): PackedCalls {
    return { kinds: this.kinds, packed: new Uint8Array(this.view.buffer.slice(0, this.length)) };
  }

  private indexOf(kind: CallKind): number {
    if (isSameKind(kind, this.kinds[this.lastKind])) return this.lastKind;
    const name = JSON.stringify(kind);
    this.lastKind = this.kindIndex.get(name) ?? this.kinds.push(kind) - 1;
    this.kindIndex.set(name, this.lastKind);
    return this.lastKind;
  }
}

/** Stands for one packed call after another. */
export class CallCursor implements ModelCall {
  atMs = 0;
  recordedCost = 0;
  turn = 0;
  idHash = 0;
  input = 0;
  output = 0;
  cacheRead = 0;
  cacheWrite = 0;
  kind!: CallKind;
  private readonly view: DataView;
  private readonly kinds: readonly CallKind[];

  constructor({ packed, kinds }: PackedCalls) {
    this.view = new DataView(packed.buffer, packed.byteOffset, packed.length);
    this.kinds = kinds;
  }

  moveTo(index: number): this {
    const { view } = this;
    const at = index * CALL_BYTES;
    this.atMs = view.getFloat64(at + AT.atMs);
    this.recordedCost = view.getFloat64(at + AT.recordedCost);
    this.turn = view.getFloat64(at + AT.turn);
    this.idHash = view.getUint32(at + AT.idHash);
    this.input = view.getUint32(at + AT.input);
    this.output = view.getUint32(at + AT.output);
    this.cacheRead = view.getUint32(at + AT.cacheRead);
    this.cacheWrite = view.getUint32(at + AT.cacheWrite);
    this.kind = this.kinds[view.getUint32(at + AT.kind)] as CallKind;
    return this;
  }
}
