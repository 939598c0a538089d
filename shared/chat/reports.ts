import type { Config } from '../config/schema';
import { type ContextBreakdown, totalTokensOf } from '../context/breakdown';
import type { ContextUsage } from '../context/usage';
import { isKept } from '../lifecycle/keep';
import { recipientId } from '../routing/reply-route';
import type { SessionRow } from '../sessions/row';
import type { SessionView } from '../sessions/view';
import { type Moment, wallTime } from '../time/zone';
import { amountOf, textOf } from '../values';
import { lines, type Reason, reason, type Text } from '../words';
import { availableCommands, tappable } from './commands';

// The answers to /status, /context and /help.

function contextLine({ used, window, percent, source, windowGuessed }: ContextUsage): Reason {
  if (windowGuessed)
    return used === null || percent === null
      ? reason('report.contextNoFigures')
      : reason('report.contextNoWindow', { used });
  if (used === null || percent === null) return reason('report.contextUnknown', { window });
  if (used === 0) return reason('report.contextEmpty', { window });
  return reason(source === 'estimate' ? 'report.contextEstimate' : 'report.context', { used, window, percent });
}

export function statusReport(view: SessionView, row: SessionRow, { nowMs, zone }: Moment): Reason {
  const { reset, route } = view;
  const { keep } = view.times;
  const toggle = (field: string): Text => textOf(row[field]) ?? reason('report.default');
  return lines([
    reason('report.session', { key: view.key }),
    reason('report.model', { model: view.model ?? reason('model.noneAllowed') }),
    contextLine(view.context),
    reason('report.compactions', { count: amountOf(row.compactionCount) ?? 0 }),
    reason('report.toggles', {
      thinking: toggle('thinkingLevel'),
      verbose: toggle('verboseLevel'),
      reasoning: toggle('reasoningLevel'),
      send: toggle('sendPolicy'),
    }),
    reset !== null &&
      reason('report.reset', {
        when: reset.dueAt === null ? reason('model.noneAllowed') : wallTime(reset.dueAt, zone),
        rule: reset.reason,
      }),
    isKept(keep, nowMs) &&
      reason('report.kept', {
        until:
          keep.untilMs === null
            ? reason('keep.untilReleased')
            : reason('keep.until', { time: wallTime(keep.untilMs, zone) }),
      }),
    route !== null &&
      reason(view.docked ? 'report.docked' : 'report.route', { channel: route.channel, to: recipientId(route) }),
  ]);
}

export function contextReport(context: ContextUsage, breakdown: ContextBreakdown | null): Reason {
  const part = (name: string | Reason, tokens: number): Reason => reason('report.part', { name, tokens });
  if (!breakdown) return contextLine(context);
  return lines([
    contextLine(context),
    part(reason('report.systemPrompt'), breakdown.systemPrompt),
    ...breakdown.files.map(({ name, tokens, truncated }) =>
      part(truncated ? reason('report.cutFile', { name }) : name, tokens),
    ),
    breakdown.tools.length > 0 && part(reason('report.tools'), totalTokensOf(breakdown.tools)),
    breakdown.history !== null && part(reason('report.history'), breakdown.history),
  ]);
}

export function helpReport(config: Config, canDock = true): Reason {
  return lines(
    availableCommands(config, canDock).map(({ name, description }) =>
      reason('report.command', { name: tappable(name), description }),
    ),
  );
}
