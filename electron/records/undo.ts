import type { Keep } from '../../shared/lifecycle/keep';
import type { Dock } from '../../shared/routing/dock';
import type { SessionRow } from '../../shared/sessions/row';
import { randomUUID } from '../store/crypto';
import type { SessionStore } from '../store/session-store';

const HELD = 100;

/** A conversation's row, and what is filed under its id. */
export type Standing = Readonly<{ row: SessionRow; docks: readonly Dock[]; keep?: Keep }>;

/** A reset, a restore or a rewind, with all that is needed to take it back. */
export type Switch = Readonly<{
  store: SessionStore;
  key: string;
  /** Absent where the key had no row. */
  before?: Standing;
  /** The name that the earlier transcript was given. */
  archive?: string;
  after: SessionRow;
  /** The file that a restore took out of the Archive, as it was there. */
  source?: Readonly<{ file: string; bytes: number; modifiedAtMs: number }>;
  /** The part of the earlier transcript that a rewind went on in. */
  copy?: Readonly<{ bytes: number }>;
}>;

/** The latest switches of this process. Undo is offered at once; later, the Archive has the conversation. */
export class UndoableSwitches<Done = Switch> {
  private readonly held = new Map<string, Done>();

  add(done: Done): string {
    const id = randomUUID();
    this.held.set(id, done);
    for (const oldId of [...this.held.keys()].slice(0, -HELD)) this.held.delete(oldId);
    return id;
  }

  get(id: string): Done | undefined {
    return this.held.get(id);
  }

  remove(id: string): void {
    this.held.delete(id);
  }
}
