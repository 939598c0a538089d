import type { Config } from '../config/schema';
import { folded } from '../values';

/** One entry of `identityLinks`. An entry with no channel matches that id on every channel. */
export type LinkedId = Readonly<{ channel: string | null; id: string }>;
export type LinkedPerson = Readonly<{ person: string; ids: readonly LinkedId[] }>;

export function parseLinkedId(entry: string): LinkedId {
  const [, channel, id = entry] = /^([a-z][\w-]*):(.+)$/i.exec(entry.trim()) ?? [];
  return { channel: channel?.toLowerCase() ?? null, id: id.trim() };
}

export function linkedPeople(config: Config): LinkedPerson[] {
  return Object.entries(config.session?.identityLinks ?? {})
    .map(([name, entries]) => ({ person: folded(name), ids: entries.map(parseLinkedId) }))
    .filter(({ person }) => person !== '');
}

type LinkIndex = ReadonlyMap<string, Readonly<{ person: string; place: number }>>;

/** A preview or an audit asks about thousands of senders under one config. */
const indexes = new WeakMap<object, LinkIndex>();

function indexOf(links: Readonly<Record<string, readonly string[]>>): LinkIndex {
  const index =
    indexes.get(links) ??
    new Map(
      Object.entries(links)
        .flatMap(([name, entries], place) =>
          entries.map((entry) => [folded(entry), { person: folded(name), place }] as const),
        )
        .filter(([, { person }]) => person !== '')
        .reverse(),
    );
  indexes.set(links, index);
  return index;
}

/** The linked name of a sender; the first group in the file wins. */
export function linkedPerson(config: Config, channel: string, peerId: string): string | undefined {
  const links = config.session?.identityLinks;
  const id = folded(peerId);
  if (!links || !id) return undefined;
  const [bare, prefixed] = [id, `${folded(channel)}:${id}`].map((form) => indexOf(links).get(form));
  return (bare && prefixed && bare.place < prefixed.place ? bare : (prefixed ?? bare))?.person;
}
