import { Notification } from 'electron';
import { type AlertMemory, firstMemory, gatherAlert } from '../../shared/alerts/gather';
import type { Reason } from '../../shared/words';
import type { Desktop } from './desktop';
import { appIcon } from './icons';
import { log } from './log';
import type { Overview } from './overview';
import { followSpending } from './spending';

/** Held so that its click still arrives, and so that the next one can take its place. */
let latest: Notification | undefined;

/** Some Linux desktops read a body as markup. Look-alike brackets are text on all of them. */
function plain(text: string): string {
  return process.platform === 'linux' ? text.replaceAll('<', '‹').replaceAll('>', '›') : text;
}

export function notify(desktop: Desktop, title: Reason, lines: readonly Reason[], onClick: () => void): void {
  latest?.close();
  latest = new Notification({
    title: desktop.say(title),
    body: plain(lines.map((line) => desktop.say(line)).join('\n')),
    icon: appIcon(),
  });
  latest.on('click', onClick);
  // macOS refuses those of an unsigned app. The window shows the same facts.
  latest.on('failed', (_, error) => log.warn('The system did not show a notification:', error));
  latest.show();
}

export function createNotifier(desktop: Desktop, lookAgain: () => void): (overview: Overview | null) => void {
  const spentToday = followSpending(lookAgain);
  let watched: { homeId: number; memory: AlertMemory } | undefined;
  return (overview) => {
    // Sample chats are no reason to interrupt anyone.
    if (!overview?.sessions || overview.home.demo) return;
    const { home, state, sessions, failures } = overview;
    const { notifications, dailyBudget } = desktop.settings.data.preferences;
    const spent = dailyBudget ? spentToday(overview) : undefined;
    const { alert, memory } = gatherAlert(watched?.homeId === home.id ? watched.memory : firstMemory(sessions), {
      sessions,
      failures,
      failedChannels: state.failedChannels,
      failedJobs: state.failedJobs,
      home: state,
      ...(dailyBudget && spent && { budget: { ...spent, limit: dailyBudget } }),
      canKeep: !state.refusals['sessions.keep'],
      enabled: notifications,
      nowMs: Date.now(),
    });
    watched = { homeId: home.id, memory };
    if (!alert) return;
    const { title, lines, ...place } = alert;
    notify(desktop, title, lines, () => desktop.command({ command: 'show', ...place }));
  };
}
