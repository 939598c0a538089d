import { app, Menu, nativeTheme, session } from 'electron';
import { followSystemProxy } from '../net/system-proxy';
import { decodeLaunch, type LaunchRequest } from '../runtime/launch-request';
import { onClockChange } from './clock-changes';
import { Desktop } from './desktop';
import { harden } from './hardening';
import { serveCalls } from './ipc';
import { manageLifetime } from './lifetime';
import { log } from './log';
import { installMenus } from './menu';
import { createNotifier } from './notifications';
import { routeCalls } from './operations';
import { followOverview } from './overview';
import { recoverFromCrashes } from './recovery';
import { registerScheme, servePage } from './scheme';
import { rememberServing } from './serving';
import { createTray } from './tray';

function keepWatch(desktop: Desktop): void {
  const listeners = [createTray(desktop), createNotifier(desktop, () => lookAgain())];
  const lookAgain = followOverview(desktop.host, (overview) => {
    for (const listener of listeners) listener(overview);
  });
  desktop.onChange(lookAgain);
  onClockChange(() => {
    lookAgain();
    desktop.run(() => desktop.host.home?.backend.call('home.refresh', {}));
  });
}

async function start(request: LaunchRequest): Promise<void> {
  registerScheme();
  // Spares building Electron's default menu, which ours replaces.
  Menu.setApplicationMenu(null);
  // Windows shows notifications only under the id that the installer registered.
  if (process.platform === 'win32') app.setAppUserModelId('app.tidewatch');

  const desktop = new Desktop();
  const isServing = rememberServing(desktop.host, desktop.settings, (problem) => desktop.report(problem));
  manageLifetime(desktop, isServing);

  await app.whenReady();
  nativeTheme.themeSource = desktop.settings.data.preferences.theme;
  harden();
  followSystemProxy((url) => session.defaultSession.resolveProxy(url));
  servePage();
  serveCalls(desktop.window, routeCalls(desktop));
  recoverFromCrashes(desktop);
  installMenus(desktop);
  desktop.window.show();
  // The window comes first, so that the home is read while the page's process starts.
  desktop.run(() => desktop.launch(request));
  app.on('second-instance', (_event, _args, _dir, data) => {
    const asked = data as LaunchRequest;
    desktop.window.show();
    if (asked.stateDir || asked.demo || asked.url) desktop.run(() => desktop.launch(asked));
  });
  keepWatch(desktop);
  log.info(`Tidewatch ${app.getVersion()} started on Electron ${process.versions.electron}, ${process.platform}.`);
}

const request = decodeLaunch(process.argv, process.env);
// Not awaited: Electron becomes ready only after this module has finished.
if (app.requestSingleInstanceLock(request)) void start(request);
else app.exit();
