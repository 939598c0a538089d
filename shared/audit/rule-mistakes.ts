import { configuredChannels } from '../access/writers';
import type { ConfigEdit } from '../config/edit/edits';
import type { Config } from '../config/schema';
import { parseKey } from '../routing/keys';
import { linkedPeople, parseLinkedId } from '../routing/links';
import { peerLink, peersSeen, type SessionWithSenders, sendersOf } from '../routing/peers';
import { storedRoute, WINDOW_CHANNEL } from '../routing/reply-route';
import { folded, groupBy, own } from '../values';
import { reason } from '../words';
import type { Finding } from './finding';

/** A rule may name one of these before the channel is set up. */
const COMMON_CHANNELS =
  `bluebubbles discord feishu googlechat http imessage irc line matrix mattermost msteams nextcloud-talk
  nostr signal slack telegram twitch whatsapp zalo ${WINDOW_CHANNEL}`.split(/\s+/);

/** These name a sender by number, and never by a handle such as `@dave`. */
const NUMERIC_CHANNELS = ['telegram', 'discord'];

/** The channels that the config, an HTTP channel or a session names. */
export function channelsInUse(
  config: Config,
  sessions: readonly SessionWithSenders[],
  bridges: readonly string[] = [],
): string[] {
  const names = new Set([...configuredChannels(config), ...bridges]);
  for (const { channel } of sessions.flatMap(sendersOf)) names.add(channel);
  for (const { key, row } of sessions) names.add(storedRoute(row)?.channel ?? parseKey(key).channel ?? '');
  return [...names].filter(Boolean).sort();
}

type LinkEntry = Readonly<{ person: string; entry: string; index: number }>;

function linksIn(config: Config): LinkEntry[] {
  return Object.entries(config.session?.identityLinks ?? {}).flatMap(([person, entries]) =>
    entries.map((entry, index) => ({ person, entry, index })),
  );
}

/** Rewrites the lists that hold these links; a link with no replacement goes. */
function relink(config: Config, links: readonly LinkEntry[], replace: (link: LinkEntry) => string[]): ConfigEdit[] {
  return [...groupBy(links, ({ person }) => person)].map(([person, changed]) => {
    const byIndex = new Map(changed.map((link) => [link.index, link]));
    const value = (own(config.session?.identityLinks, person) ?? []).flatMap((entry, index) => {
      const link = byIndex.get(index);
      return link ? replace(link) : [entry];
    });
    return { path: ['session', 'identityLinks', person], value: value.length > 0 ? value : null };
  });
}

function linkMistakes(
  config: Config,
  channels: ReadonlySet<string>,
  sessions: readonly SessionWithSenders[],
): Finding[] {
  const links = linksIn(config);
  const finding = (
    kind: 'duplicate' | 'no_channel' | 'never_matches',
    found: readonly LinkEntry[],
    fixed: readonly LinkEntry[],
    replace: (link: LinkEntry) => string[],
  ): Finding[] => {
    if (found.length === 0) return [];
    return [
      {
        checkId: `session.identity_links.${kind}`,
        severity: 'warn',
        title: reason(`audit.links.${kind}`),
        detail: reason(`audit.links.${kind}.detail`),
        evidence: found.map(({ person, entry }) => reason('audit.links.entry', { person, entry })),
        remediation: reason(`audit.links.${kind}.fix`),
        fix: { kind: 'rules', edits: relink(config, fixed, replace) },
      },
    ];
  };

  const doubled = [...groupBy(links, ({ entry }) => folded(entry)).values()].filter(
    (group) => new Set(group.map(({ person }) => folded(person))).size > 1,
  );
  const ignored = doubled.flatMap((group) => group.filter(({ person }) => person !== group[0]?.person));
  const bare = links.filter(({ entry }) => parseLinkedId(entry).channel === null);
  const peersById = groupBy(bare.length > 0 ? peersSeen(config, sessions) : [], ({ peerId }) => folded(peerId));
  const withChannel = ({ entry }: LinkEntry): string[] => [...new Set(peersById.get(folded(entry))?.map(peerLink))];
  const isSender = (channel: string, id: string): boolean =>
    !NUMERIC_CHANNELS.includes(channel) ||
    /^\d+$/.test(id) ||
    peersSeen(config, sessions).some((peer) => folded(peerLink(peer)) === folded(`${channel}:${id}`));
  const respelt = ({ person, entry }: LinkEntry): string[] => {
    const { channel, id } = parseLinkedId(entry);
    return person.trim() && channel && channels.has(channel) && isSender(channel, id) ? [`${channel}:${id}`] : [];
  };
  const dead = links.filter(
    (link) => parseLinkedId(link.entry).channel && folded(respelt(link).join()) !== folded(link.entry),
  );
  return [
    ...finding('duplicate', doubled.flat(), ignored, () => []),
    ...finding('no_channel', bare, bare, withChannel),
    ...finding('never_matches', dead, dead, respelt),
  ];
}

function linksKeptApart(config: Config): Finding[] {
  const scope = config.session?.dmScope ?? 'main';
  const spread = linkedPeople(config).filter(({ ids }) => new Set(ids.map(({ channel }) => channel)).size > 1);
  if (scope === 'main' || scope === 'per-peer' || spread.length === 0) return [];
  return [
    {
      checkId: 'session.identity_links.not_shared',
      severity: 'info',
      title: reason('audit.links.notShared'),
      detail: reason('audit.links.notShared.detail', { scope }),
      evidence: spread.map(({ person, ids }) => `${person}: ${ids.map(({ channel }) => channel ?? '*').join(', ')}`),
      remediation: reason('audit.links.notShared.fix'),
      fix: { kind: 'rules', edits: [{ path: ['session', 'dmScope'], value: 'per-peer' }] },
    },
  ];
}

function resetChannelMistakes(config: Config, channels: ReadonlySet<string>, inUse: readonly string[]): Finding[] {
  const blocks = config.session?.resetByChannel ?? {};
  return Object.entries(blocks)
    .filter(([name]) => !channels.has(name))
    .map(([name, block]) => {
      const right = folded(name);
      const misspelt = channels.has(right);
      const path = ['session', 'resetByChannel'];
      const moved = misspelt && !own(blocks, right) ? [{ path: [...path, right], value: block }] : [];
      return {
        checkId: `session.reset_by_channel.${misspelt ? 'case' : 'unknown'}`,
        subject: name,
        severity: 'warn',
        title: reason('audit.resetChannel', { name }),
        detail: reason(misspelt ? 'audit.resetChannel.case' : 'audit.resetChannel.unknown'),
        evidence: [
          `session.resetByChannel.${name}`,
          ...(inUse.length > 0 ? [reason('audit.resetChannel.inUse', { channels: inUse.join(', ') })] : []),
        ],
        remediation: moved.length
          ? reason('audit.resetChannel.rename', { right })
          : reason('audit.resetChannel.remove'),
        fix: { kind: 'rules', edits: [...moved, { path: [...path, name], value: null }] },
      };
    });
}

/** Settings that are valid and yet do not do what they seem to. Rules shows these for a draft too. */
export function ruleMistakes(
  config: Config,
  sessions: readonly SessionWithSenders[],
  bridges: readonly string[] = [],
): Finding[] {
  if (!config.session?.identityLinks && !config.session?.resetByChannel) return [];
  const inUse = channelsInUse(config, sessions, bridges);
  const channels = new Set([...inUse, ...COMMON_CHANNELS]);
  return [
    ...linkMistakes(config, channels, sessions),
    ...linksKeptApart(config),
    ...resetChannelMistakes(config, channels, inUse),
  ];
}
