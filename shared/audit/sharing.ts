import { directWriters, type Writers } from '../access/writers';
import type { Config } from '../config/schema';
import { isMainKey } from '../routing/keys';
import {
  hasChannel,
  isCrowd,
  lastSender,
  type Peer,
  peerAddress,
  peerLabel,
  peerLink,
  peersSeen,
  sendersOf,
  uniquePeers,
} from '../routing/peers';
import { routeMessage } from '../routing/route';
import { sessionHandle } from '../sessions/row';
import { DAY_MS } from '../time/units';
import { leftovers } from '../turn/leftover';
import { folded, groupBy } from '../values';
import { type Reason, reason, type Text } from '../words';
import type { AuditFacts, AuditSession } from './facts';
import { sceneOfFacts } from './facts';
import type { Finding, Fix } from './finding';

const ANYONE = '*';
const ISOLATE: Fix = { kind: 'rules', edits: [{ path: ['session', 'dmScope'], value: 'per-channel-peer' }] };

function handleOf(config: Config, peer: Peer): string {
  const { agentId, sessionKey: key } = routeMessage(config, peerAddress(peer));
  return sessionHandle({ agentId, key });
}

/** Some releases of OpenClaw do not record who wrote, and their transcripts can neither show sharing nor rule it out. */
function whatTheDataSays(config: Config, session: AuditSession | undefined): Reason {
  if (!session?.senders?.length) return reason('audit.share.cannotTell');
  const people = session.senders.map(peerLabel).join(', ');
  return reason(isCrowd(config, session.senders) ? 'audit.share.wrote' : 'audit.share.onlyWrote', { people });
}

/** A binding's own `dmScope` outranks the global one, so changing that would not help. */
function isolate(config: Config): Pick<Finding, 'remediation' | 'fix'> {
  return (config.session?.dmScope ?? 'main') === 'main'
    ? { remediation: reason('audit.share.fix'), fix: ISOLATE }
    : { remediation: reason('audit.share.fixBinding'), fix: { kind: 'config-file' } };
}

/** Sessions that the config lets more than one person write to. */
function sharedByConfig({ config, sessions }: AuditFacts, writers: readonly Writers[]): Finding[] {
  const listed = writers.flatMap(({ peers }) => peers);
  const strangers = writers
    .filter(({ anyone }) => anyone)
    .map(({ account: { channel, accountId } }) => ({ channel, accountId, peerId: ANYONE }))
    .filter((peer) => isMainKey(routeMessage(config, peerAddress(peer)).sessionKey));

  const byHandle = groupBy([...strangers, ...uniquePeers(listed)], (peer) => handleOf(config, peer));
  const crowds = [...byHandle].filter(([, peers]) => isCrowd(config, peers));
  const seen = crowds.length > 0 ? peersSeen(config, sessions) : [];
  const names = new Map(seen.map((peer) => [folded(peerLink(peer)), peer.name]));
  const label = (peer: Peer): Text =>
    peer.peerId === ANYONE
      ? reason('audit.share.anyone', { channel: peer.channel })
      : peerLabel({ ...peer, name: names.get(folded(peerLink(peer))) });
  return crowds.flatMap(([handle, peers]): Finding[] => {
    const key = handle.slice(handle.indexOf('/') + 1);
    const data = whatTheDataSays(
      config,
      sessions.find(({ view }) => view.handle === handle),
    );
    const finding = (checkId: string, title: Reason, shown: readonly Peer[]): Finding => ({
      checkId,
      subject: handle,
      severity: 'warn',
      title,
      detail: reason(isMainKey(key) ? 'audit.share.detail' : 'audit.share.sameId', { key, data }),
      evidence: shown.map(label),
      ...(isMainKey(key) ? isolate(config) : { remediation: reason('audit.share.fix'), fix: ISOLATE }),
    });
    const perChannel = [...groupBy(peers, ({ channel }) => channel)]
      .filter(([, onChannel]) => isMainKey(key) && isCrowd(config, onChannel))
      .map(([channel]) =>
        finding(`channels.${channel}.dm.scope_main_multiuser`, reason('audit.share.channel', { channel }), peers),
      );
    const checkId = isMainKey(key) ? 'session.dm.scope_main_multiuser' : 'session.dm.same_id';
    return perChannel.length > 0 ? perChannel : [finding(checkId, reason('audit.share.across'), peers)];
  });
}

function sharedInData({ config }: AuditFacts, session: AuditSession): Finding[] {
  const senders = sendersOf(session).filter((peer) => handleOf(config, peer) === session.view.handle);
  if (!isCrowd(config, senders)) return [];
  return [
    {
      checkId: 'session.dm.shared_context',
      subject: session.view.handle,
      severity: 'warn',
      title: reason('audit.share.data'),
      detail: reason('audit.share.data.detail', { key: session.key }),
      evidence: senders.map(peerLabel),
      ...isolate(config),
    },
  ];
}

/** Isolating people moves their next messages, and nothing that they have left behind. */
function sharedBefore(facts: AuditFacts): Finding[] {
  return leftovers(sceneOfFacts(facts), facts.sessions).map(({ agentId, key, sessionId, lines }) => ({
    checkId: 'session.dm.shared_context',
    subject: `${sessionHandle({ agentId, key })} before`,
    severity: 'warn',
    title: reason('audit.leftover'),
    detail: reason('audit.leftover.detail', { key }),
    evidence: lines,
    remediation: reason('audit.leftover.fix'),
    fix: { kind: 'retire', agentId, key, sessionId },
  }));
}

/** The main session's latest direct message is from someone whom the config sends elsewhere. */
function isolationIgnored({ config, configChange, sessions, nowMs }: AuditFacts, session: AuditSession): Finding[] {
  const { view, row, key } = session;
  const sender = lastSender(row) ?? session.senders?.slice(-1).find(hasChannel);
  const wroteAtMs = session.lastDirectAtMs ?? view.times.lastInteractionAt;
  // A reset keeps the row's origin, and leaves nothing that they said.
  const empty = session.lastDirectAtMs === undefined && row.totalTokens === 0;
  const belongsIn = sender && routeMessage(config, peerAddress(sender)).sessionKey;
  if (empty || !sender || !belongsIn || isMainKey(belongsIn)) return [];

  const certain = configChange !== null && wroteAtMs > configChange.atMs;
  const isolatedSince = sessions.some(
    ({ view: other }) => other.key === belongsIn && other.times.lastInteractionAt > wroteAtMs,
  );
  if (!certain && (configChange?.ours || isolatedSince || nowMs - wroteAtMs > DAY_MS)) return [];
  return [
    {
      checkId: 'session.dm.isolation_not_in_effect',
      subject: view.handle,
      severity: certain ? 'warn' : 'info',
      title: reason('audit.isolation'),
      detail: reason(certain ? 'audit.isolation.certain' : 'audit.isolation.perhaps', { key }),
      evidence: [reason('audit.isolation.evidence', { peer: peerLabel(sender), key, belongsIn })],
      remediation: reason('audit.isolation.fix'),
      fix: { kind: 'session', handle: view.handle, action: 'reset' },
    },
  ];
}

function openToStrangers({ account: { channel, path, settings }, anyone }: Writers): Finding[] {
  if (!anyone && settings.dmPolicy !== 'open') return [];
  const listed = (settings.allowFrom ?? []).filter((entry) => entry.trim() !== ANYONE);
  const edits = [
    { path: [...path, 'dmPolicy'], value: listed.length > 0 ? 'allowlist' : 'pairing' },
    ...(anyone ? [{ path: [...path, 'allowFrom'], value: listed }] : []),
  ];
  const at = path.join('.');
  const finding = (check: 'open' | 'open_invalid'): Finding => ({
    checkId: `channels.${channel}.dm.${check}`,
    subject: at,
    severity: check === 'open' ? 'critical' : 'warn',
    title: reason(`audit.dm.${check}`, { channel }),
    detail: reason(`audit.dm.${check}.detail`),
    evidence: [
      `${at}.dmPolicy: "${settings.dmPolicy ?? 'pairing'}"`,
      anyone ? reason('audit.dm.wildcard', { at }) : reason('audit.dm.noWildcard', { at }),
    ],
    remediation: reason('audit.dm.fix'),
    fix: { kind: 'config', edits },
  });
  return anyone ? [finding('open')] : [finding('open'), finding('open_invalid')];
}

export function sharingFindings(facts: AuditFacts): Finding[] {
  const writers = directWriters(facts.config, facts.paired);
  const mains = facts.sessions.filter(({ key }) => isMainKey(key));
  return [
    ...writers.flatMap(openToStrangers),
    ...sharedByConfig(facts, writers),
    ...mains.flatMap((session) => sharedInData(facts, session)),
    ...sharedBefore(facts),
    ...mains.flatMap((session) => isolationIgnored(facts, session)),
  ];
}
