import { app, type MenuItemConstructorOptions as Item, Menu, Tray } from 'electron';
import { glanceAt } from '../../shared/alerts/glance';
import type { SessionView } from '../../shared/sessions/view';
import { type Reason, reason, type Text } from '../../shared/words';
import type { Desktop } from './desktop';
import { trayIcon } from './icons';
import { menuText } from './menu';
import type { Overview } from './overview';
import { isServingHere } from './serving';

const MAX_NAME_CHARS = 40;

type Line = Readonly<{ text: string; handle?: string }>;

function sessionLines(desktop: Desktop, sessions: readonly SessionView[], nowMs: number): Line[] {
  const { nextReset, fullest } = glanceAt(sessions, nowMs);
  const nameOf = (session: SessionView): string => {
    const letters = [...desktop.say(session.name).replace(/\s+/g, ' ')];
    return letters.length > MAX_NAME_CHARS ? `${letters.slice(0, MAX_NAME_CHARS).join('')}…` : letters.join('');
  };
  const line = (text: Reason, session?: SessionView): Line => ({ text: desktop.say(text), handle: session?.handle });
  const lines: Line[] = [];
  if (nextReset) {
    // A time of day and not a countdown, because an open menu is not redrawn.
    const due = new Date(nextReset.dueAtMs);
    const day =
      due.toDateString() === new Date(nowMs).toDateString() ? {} : ({ month: 'short', day: 'numeric' } as const);
    const time = due.toLocaleString(desktop.language, { ...day, hour: '2-digit', minute: '2-digit', hourCycle: 'h23' });
    lines.push(line(reason('tray.nextReset', { name: nameOf(nextReset.session), time }), nextReset.session));
  } else if (sessions.every(({ reset }) => reset !== null)) lines.push(line(reason('tray.noReset')));
  if (fullest) {
    const { session, percent } = fullest;
    const estimated = session.context.source === 'estimate';
    lines.push(line(reason('tray.fullest', { name: nameOf(session), percent, estimated }), session));
  }
  return lines;
}

function heading(overview: Overview | null): Text {
  if (!overview) return reason('desktop.noHome');
  if (overview.home.demo) return reason('tray.demo');
  const home = overview.state.shortLocation;
  return isServingHere(overview.state) ? reason('tray.serving', { home }) : home;
}

export function createTray(desktop: Desktop): (overview: Overview | null) => void {
  let tray: Tray | undefined;
  let shown = '';
  return (overview) => {
    const lines: Line[] = [
      { text: desktop.say(heading(overview)) },
      ...(overview?.sessions ? sessionLines(desktop, overview.sessions, Date.now()) : []),
    ];
    const quit = overview && isServingHere(overview.state) ? 'tray.quitServing' : 'nativeMenu.quit';
    const quitLabel = desktop.say(reason(quit));
    // Replacing the menu closes it under the pointer on some desktops.
    const next = JSON.stringify([lines, quitLabel]);
    if (next === shown) return;
    shown = next;

    const toItem = ({ text, handle }: Line): Item => ({
      label: menuText(text),
      enabled: handle !== undefined,
      click: () => desktop.command({ command: 'show', screen: 'sessions', handle }),
    });
    tray ??= new Tray(trayIcon()).on('click', () => process.platform !== 'darwin' && desktop.window.show());
    tray.setToolTip([app.name, ...lines.map(({ text }) => text)].join('\n'));
    tray.setContextMenu(
      Menu.buildFromTemplate([
        ...lines.map(toItem),
        { type: 'separator' },
        { label: desktop.say(reason('tray.open')), click: () => desktop.window.show() },
        { label: quitLabel, click: () => app.quit() },
      ]),
    );
  };
}
