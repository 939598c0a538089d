import { app, type MenuItemConstructorOptions as Item, Menu } from 'electron';
import { SCREENS } from '../../shared/api/desktop';
import { reason, type WordCode } from '../../shared/words';
import type { Desktop } from './desktop';
import { desktopHandlers } from './operations';

type ItemId = WordCode extends infer Code ? (Code extends `nativeMenu.${infer Id}` ? Id : never) : never;

const IS_MAC = process.platform === 'darwin';
const SEPARATOR: Item = { type: 'separator' };

/** A lone ampersand would be taken as the mark of an access key. */
export function menuText(text: string): string {
  return text.replaceAll('&', '&&');
}

function named(desktop: Desktop, id: ItemId): Item {
  return { id, label: desktop.say(reason(`nativeMenu.${id}`)) };
}

function roles(desktop: Desktop, ...ids: (ItemId & Item['role'])[]): Item[] {
  return ids.map((role) => ({ ...named(desktop, role), role }));
}

function template(desktop: Desktop): Item[] {
  const handlers = desktopHandlers(desktop);
  const { open, recentHomes } = desktop.state();
  const inHome = { enabled: open !== null };
  const menu = (id: ItemId, submenu: Item[]): Item => ({ ...named(desktop, id), submenu });
  const act = (work: () => unknown) => (): void => {
    desktop.window.show();
    desktop.run(work);
  };
  const action = (id: ItemId, work: () => unknown, more?: Item): Item => ({
    ...named(desktop, id),
    click: act(work),
    ...more,
  });
  const command = (id: 'palette' | 'preferences' | 'connect' | 'shortcuts' | 'new' | 'reset' | 'dock', more?: Item) =>
    action(id, () => desktop.command({ command: id }), more);
  const preferences = command('preferences', { accelerator: 'CmdOrCtrl+,' });

  const application: Item = {
    label: app.name,
    submenu: [
      ...roles(desktop, 'about'),
      preferences,
      SEPARATOR,
      ...roles(desktop, 'hide', 'hideOthers'),
      SEPARATOR,
      ...roles(desktop, 'quit'),
    ],
  };
  const recent = recentHomes.map((dir) => ({
    id: `recent:${dir}`,
    label: menuText(dir),
    click: act(() => desktop.openFolder(dir)),
  }));
  // The open home stays, since it is the one that the next launch opens.
  const clearRecent = (): void => desktop.setRecentHomes(recentHomes.filter((dir) => dir === desktop.host.home?.dir));
  const file = menu('file', [
    action('openHome', () => handlers['desktop.openHome']({}), { accelerator: 'CmdOrCtrl+O' }),
    {
      ...menu('recent', [...recent, SEPARATOR, action('clearRecent', clearRecent)]),
      enabled: recent.length > 0,
    },
    action('createHome', () => handlers['desktop.createHome']({ where: 'choose' })),
    command('connect'),
    action('demo', () => handlers['desktop.openDemo']({})),
    SEPARATOR,
    action('revealHome', () => handlers['desktop.reveal']({ what: 'home' }), inHome),
    action('closeHome', () => handlers['desktop.closeHome']({}), inHome),
    SEPARATOR,
    ...(IS_MAC ? roles(desktop, 'close') : [preferences, SEPARATOR, ...roles(desktop, 'close', 'quit')]),
  ]);
  const edit = menu('edit', [
    ...roles(desktop, 'undo', 'redo'),
    SEPARATOR,
    ...roles(desktop, 'cut', 'copy', 'paste', 'selectAll'),
  ]);
  const view = menu('view', [
    command('palette', { accelerator: 'CmdOrCtrl+K', ...inHome }),
    SEPARATOR,
    ...SCREENS.map((screen, index) => ({
      id: screen,
      label: desktop.say(reason(`screen.${screen}`)),
      accelerator: `CmdOrCtrl+${index + 1}`,
      click: () => desktop.command({ command: 'show', screen }),
      ...inHome,
    })),
    SEPARATOR,
    ...roles(desktop, 'zoomIn', 'zoomOut', 'resetZoom', 'togglefullscreen'),
    ...(import.meta.env.DEV ? [{ role: 'toggleDevTools' } as const] : []),
  ]);
  const session = menu('session', [
    command('new', { accelerator: 'CmdOrCtrl+N', ...inHome }),
    command('reset', { accelerator: 'CmdOrCtrl+R', ...inHome }),
    command('dock', { accelerator: 'CmdOrCtrl+D', ...inHome }),
  ]);
  const window: Item = { ...menu('window', roles(desktop, 'minimize', 'zoom')), role: 'window' };
  const help = menu('help', [
    command('shortcuts', { accelerator: 'CmdOrCtrl+/' }),
    action('log', () => handlers['desktop.reveal']({ what: 'log' })),
    ...(IS_MAC ? [] : roles(desktop, 'about')),
  ]);
  return IS_MAC ? [application, file, edit, view, session, window, help] : [file, edit, view, session, help];
}

export function installMenus(desktop: Desktop): void {
  const refresh = (): void => Menu.setApplicationMenu(Menu.buildFromTemplate(template(desktop)));
  refresh();
  desktop.onChange(refresh);
  app.setAboutPanelOptions({ applicationName: app.name, applicationVersion: app.getVersion() });

  // Electron gives text no menu of its own.
  app.on('web-contents-created', (_, contents) => {
    contents.on('context-menu', (_event, { isEditable, selectionText }) => {
      if (isEditable) Menu.buildFromTemplate(roles(desktop, 'cut', 'copy', 'paste', 'selectAll')).popup();
      else if (selectionText) Menu.buildFromTemplate(roles(desktop, 'copy')).popup();
    });
  });
}
