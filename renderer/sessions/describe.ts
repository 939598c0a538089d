import type { ContextUsage } from '../../shared/context/usage';
import { isKept, type Keep } from '../../shared/lifecycle/keep';
import type { SessionView } from '../../shared/sessions/view';
import { formatChannel, formatCountdown, formatMomentWithin, formatTokens, liveHome, t } from '../app';
import { isExpired } from './filter';

/** `Telegram · Group`, with the agent where it is not the default one. */
export function describeChat({ kind, channel, automated, agentId }: SessionView): string {
  const shared = kind === 'main' || kind === 'global';
  const otherAgent = agentId !== liveHome.now().data?.defaultAgentId && t('sessions.ofAgent', { agentId });
  const place = channel && !automated && !shared && kind !== 'dashboard' && formatChannel(channel);
  return [place, t(`sessions.kind.${kind}`), otherAgent].filter(Boolean).join(' · ');
}

/** `in 42 min`, `Expired`, `Never` or `Unknown`. A tilde marks an estimate. */
export function describeReset(session: SessionView, nowMs: number): string {
  const { reset, times } = session;
  if (!reset) return t('sessions.unknown');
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
