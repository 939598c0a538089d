import type { ContextUsage } from '../../shared/context/usage';
import { isKept, type Keep } from '../../shared/lifecycle/keep';
import { parseKey } from '../../shared/routing/keys';
import type { SessionView } from '../../shared/sessions/view';
import { formatChannel, formatCountdown, formatMomentWithin, formatTokens, liveHome, t } from '../app';
import { isExpired } from './filter';

/** A change of scope leaves one person several rows, and only their keys tell those apart. */
function describePlace({ key, kind, channel, stranded }: SessionView): string | null {
  if (kind !== 'direct') return channel && formatChannel(channel);
  const { channel: inKey, accountId } = parseKey(key);
  if (stranded && !inKey) return t('sessions.anyChannel');
  const showsAccount = accountId && (stranded || accountId !== 'default');
  return channel && `${formatChannel(channel)}${showsAccount ? ` (${accountId})` : ''}`;
}

/** `Telegram · Group`. An agent that is not the default one takes the place of `Direct`, for which there is no room. */
export function describeChat(session: SessionView): string {
  const { kind, automated, agentId } = session;
  const shared = kind === 'main' || kind === 'global';
  const otherAgent = agentId !== liveHome.now().data?.defaultAgentId && t('sessions.ofAgent', { agentId });
  const place = !automated && !shared && kind !== 'dashboard' && describePlace(session);
  const kindName = !(place && otherAgent && kind === 'direct') && t(`sessions.kind.${kind}`);
  return [place, kindName, otherAgent].filter(Boolean).join(' · ');
}

/** `in 42 min`, `Expired`, `Stranded`, `Never` or `Unknown`. A tilde marks an estimate. */
export function describeReset(session: SessionView, nowMs: number): string {
  const { reset, times } = session;
  if (!reset) return t('sessions.unknown');
  if (session.stranded) return t('sessions.stranded');
  if (reset.dueAt === null)
    return t(isKept(times.keep, nowMs) && times.keep.untilMs === null ? 'keep.kept' : 'sessions.never');
  const text = isExpired(session, nowMs) ? t('sessions.expired') : formatCountdown(reset.dueAt, nowMs);
  return times.estimated ? `~ ${text}` : text;
}

/** `until released`, `until tomorrow 14:32` */
export function describeKeep({ untilMs }: Keep, nowMs: number): string {
  return untilMs === null ? t('keep.untilReleased') : t('keep.until', { time: formatMomentWithin(untilMs, nowMs) });
}

/** Of a window that is only guessed there is no share to give, so the tokens stand in. */
export function describePercent({ percent, used, source, stale, windowGuessed }: ContextUsage): string {
  if (percent === null || used === null) return t(stale ? 'sessions.stale' : 'sessions.unknown');
  if (used === 0) return t('sessions.emptyContext');
  const about = source === 'estimate' ? '~' : '';
  return windowGuessed ? `${about}${formatTokens(used)}` : `${about}${percent === 0 ? '<1' : percent}%`;
}

export function describeTokens({ used, window, windowGuessed }: ContextUsage): string {
  if (!used) return '';
  return windowGuessed ? t('context.noWindow') : `${formatTokens(used)} / ${formatTokens(window)}`;
}
