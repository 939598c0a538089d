import { expect } from 'vitest';
import type { SessionRow } from '../../../shared/sessions/row';
import { type Channel, notesIn, PEOPLE, type Person, type Rules, until, type World } from './world';

/** `chat` is where it was predicted to go. `ownChat` is where it goes instead, should a dock's id be unlinked first. */
export type OwedAnswer = { chat: string; ownChat?: string; people: readonly Person[] };

/** What a reset or a restore replaced. `needs` is the archive without which it cannot be undone. */
export type Switched = Readonly<{
  undoId: string;
  key: string;
  sessionId: string;
  needs: string | null;
  row: SessionRow | undefined;
  files: ReadonlyMap<string, string>;
}>;

export function ownerOfChat(chat: string): Person | undefined {
  return (Object.keys(PEOPLE) as Person[]).find((person) =>
    Object.values<string>(PEOPLE[person]).includes(chat.split(' ')[1] ?? ''),
  );
}

/** What the test knows from outside: what was confirmed, what was promised, and what is owed to whom. */
export class Ledger {
  /** By note. A webhook's and the operator's have no author. */
  readonly confirmed = new Map<number, Person | undefined>();
  readonly owed = new Map<number, OwedAnswer>();
  readonly down = new Set<Channel>();
  /** What Dock said of each person in each session, and Restore of each session. Much can overtake these. */
  readonly dockPromises = new Map<string, Channel | 'own'>();
  readonly restorePromises = new Map<string, string>();
  /** The conversation that is kept in each session. Neither time, the rules nor a cleanup overtakes that. */
  readonly kept = new Map<string, string>();
  switches: Switched[] = [];
  hasAged = false;
  private notes = 0;

  constructor(public rules: Rules) {}

  newNote(): number {
    return ++this.notes;
  }

  /** Time, the rules or the operator have changed what was promised of this session, or of all. */
  overtake(key?: string): void {
    this.kept.delete(key ?? '');
    for (const promises of [this.dockPromises, this.restorePromises]) {
      for (const about of promises.keys()) if (!key || about.split(' ')[0] === key) promises.delete(about);
    }
  }

  /** Holds after every step. */
  async check(world: World): Promise<void> {
    const isDue = ({ chat }: OwedAnswer): boolean => !this.down.has(chat.split(' ')[0] as Channel);
    const due = [...this.owed].flatMap(([note, answer]) => (isDue(answer) ? note : []));
    await until(`the answers to ${due} arrive`, () => {
      const arrived = new Set(world.delivered().map(({ note }) => note));
      return due.every((note) => arrived.has(note));
    });

    const delivered = world.delivered();
    expect(new Set(delivered.map(({ note }) => note)).size, 'no answer arrives twice').toBe(delivered.length);
    for (const { note, chat } of delivered) {
      const answer = this.owed.get(note);
      expect(answer?.people, `whom the answer to ${note} may reach`).toContain(ownerOfChat(chat));
      expect([answer?.chat, answer?.ownChat], `where the answer to ${note} was to go`).toContain(chat);
    }

    const { hits } = await world.backend.call('search.run', { text: 'note-', limit: 100_000 });
    const found = new Set(hits.flatMap(({ snippet }) => notesIn(snippet)));
    expect(
      [...this.confirmed.keys()].filter((note) => !found.has(note)),
      'confirmed, and not found',
    ).toEqual([]);
  }
}
