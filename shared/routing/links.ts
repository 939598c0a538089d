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

/** The linked name of a sender; the first group in the file wins. */
export function linkedPerson(config: Config, channel: string, peerId: string): string | undefined {
  const forms = [folded(peerId), `${folded(channel)}:${folded(peerId)}`];
  const group = Object.entries(config.session?.identityLinks ?? {}).find(
    ([name, entries]) => name.trim() && entries.some((entry) => forms.includes(folded(entry))),
  );
  return group && peerId.trim() ? folded(group[0]) : undefined;
}
