import { existsSync } from 'node:fs';
import { homedir } from 'node:os';
import { dirname } from 'node:path';
import { clipboard, dialog, shell } from 'electron';
import type { Backend, OperationName } from '../../shared/api';
import { desktopOperations } from '../../shared/api/desktop';
import type { Handlers, Operation } from '../../shared/api/operation';
import { Failure, parseInput } from '../../shared/failure';
import { type Reason, reason } from '../../shared/words';
import { resolveStateDir } from '../home/location';
import type { Desktop } from './desktop';
import { saveConversation, saveUsage } from './export';
import { connectGateway, forgetGateway, knownGateways } from './gateways';
import { openDemo } from './host';
import { logFile } from './log';

export type DesktopHandlers = Handlers<typeof desktopOperations>;

async function openBackendOf({ host }: Desktop): Promise<Backend> {
  await host.settled();
  if (!host.home) throw new Failure('refused', reason('desktop.noHome'));
  return host.home.backend;
}

async function chooseFolder(desktop: Desktop, title: Reason, startIn?: string): Promise<string | undefined> {
  const options: Electron.OpenDialogOptions = {
    title: desktop.say(title),
    defaultPath: startIn ?? desktop.host.home?.dir ?? homedir(),
    properties: ['openDirectory', 'createDirectory', 'showHiddenFiles'],
  };
  const parent = desktop.window.current;
  const { filePaths } = await (parent ? dialog.showOpenDialog(parent, options) : dialog.showOpenDialog(options));
  return filePaths[0];
}

/** From Electron 43, Linux's picker hides `.openclaw` unless the operator says otherwise, so it starts in there. */
function chooseHome(desktop: Desktop): Promise<string | undefined> {
  if (process.platform !== 'linux') return chooseFolder(desktop, reason('desktop.chooseHome'));
  const usual = resolveStateDir();
  return chooseFolder(desktop, reason('desktop.chooseHiddenHome'), existsSync(usual) ? usual : undefined);
}

async function pathOf(desktop: Desktop, what: 'home' | 'config' | 'log'): Promise<string> {
  if (what === 'log') return logFile();
  const { location, configPath } = await (await openBackendOf(desktop)).call('home.state', {});
  if (!existsSync(location)) throw new Failure('not-found', reason('desktop.notOnThisMachine', { location }));
  return what === 'home' ? location : configPath;
}

export function desktopHandlers(desktop: Desktop): DesktopHandlers {
  let exporting: AbortController | undefined;
  return {
    async 'desktop.state'() {
      await desktop.host.settled();
      return desktop.state();
    },
    'desktop.ready'() {
      desktop.window.pageIsReady();
      return null;
    },
    async 'desktop.openHome'({ recent, above }) {
      const { recentHomes } = desktop.settings.data;
      // The page may name only a folder that the operator once chose.
      if (recent !== undefined && !recentHomes.includes(recent))
        throw new Failure('not-found', reason('desktop.notRecent', { dir: recent }));
      const around = above
        ? (await (await openBackendOf(desktop)).call('home.state', {})).absence?.above?.dir
        : undefined;
      const dir = recent ?? around ?? (await chooseHome(desktop));
      if (dir) await desktop.openFolder(dir);
      return Boolean(dir);
    },
    async 'desktop.createHome'({ where }) {
      const dir =
        where === 'suggested'
          ? desktop.state().suggestedHome.dir
          : await chooseFolder(desktop, reason('desktop.chooseNewHome'));
      if (!dir) return false;
      await (await import('../home/create-home')).createHome(dir);
      await desktop.openFolder(dir);
      return true;
    },
    async 'desktop.openDemo'() {
      await desktop.host.switchTo(openDemo);
      return null;
    },
    'desktop.gateways': () => knownGateways(desktop),
    async 'desktop.connect'(request) {
      await connectGateway(desktop, request);
      return null;
    },
    'desktop.forgetGateway'({ url }) {
      forgetGateway(desktop, url);
      return null;
    },
    async 'desktop.closeHome'() {
      if (!desktop.host.home?.demo) desktop.settings.update({ lastGateway: undefined });
      await desktop.host.close();
      return null;
    },
    'desktop.setPreferences'(change) {
      desktop.setPreferences(change);
      return null;
    },
    async 'desktop.copyText'({ text }) {
      await clipboard.writeText(text);
      return null;
    },
    async 'desktop.openLink'({ url }) {
      await shell.openExternal(new URL(url).href);
      return null;
    },
    async 'desktop.exportConversation'(request) {
      exporting = new AbortController();
      return saveConversation(desktop, await openBackendOf(desktop), request, exporting.signal);
    },
    'desktop.cancelExport'() {
      exporting?.abort();
      return null;
    },
    'desktop.exportUsage': async (query) => saveUsage(desktop, await openBackendOf(desktop), query),
    async 'desktop.revealWorkspaceFile'({ name, ...session }) {
      await pathOf(desktop, 'home');
      const { breakdown } = await (await openBackendOf(desktop)).call('sessions.detail', session);
      const path = breakdown?.files.find((file) => file.name === name)?.path;
      if (!path || !existsSync(path))
        throw new Failure('not-found', reason('context.fileGone', { file: path ?? name }));
      shell.showItemInFolder(path);
      return null;
    },
    async 'desktop.reveal'({ what }) {
      const path = await pathOf(desktop, what);
      shell.showItemInFolder(existsSync(path) ? path : dirname(path));
      return null;
    },
  };
}

/** Sends a call of the page to the desktop's own handlers, or else to the open home, which checks it. */
export function routeCalls(desktop: Desktop): (name: string, input: unknown) => Promise<unknown> {
  const handlers = desktopHandlers(desktop);
  return async (name, input) => {
    if (!Object.hasOwn(desktopOperations, name))
      return (await openBackendOf(desktop)).call(name as OperationName, input as never);
    const own = name as keyof DesktopHandlers;
    const operation: Operation = desktopOperations[own];
    return handlers[own](parseInput(operation.input, input) as never);
  };
}
