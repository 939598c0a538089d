import { useEffect } from 'react';
import type { DesktopEvents } from '../../shared/api/desktop';
import { navigate, sessionNow, showOverlay, t, useEvent, useNavigation } from '../app';
import { MAIN_ACTIONS } from '../sessions/actions/offers';
import { useView } from '../sessions/store';
import { notify } from '../ui';
import { hasCommandKey } from './keys';
import { screenNames } from './screens';

type Command = DesktopEvents['desktop.command'];

function runCommand(request: Command): void {
  const { command } = request;
  if (command === 'show') {
    if (request.screen === 'sessions' && request.handle)
      navigate('sessions', { handle: request.handle, action: request.action });
    else navigate(request.screen);
  } else if (command === 'preferences' || command === 'shortcuts' || command === 'connect' || command === 'palette') {
    showOverlay(command);
  } else {
    const session = sessionNow(useView.getState().active);
    if (session) navigate('sessions', { handle: session.handle, action: command });
    else notify(t('sessions.choose'), { tone: 'warning' });
  }
}

/** A question that a screen has asked stays until it is answered. */
function followCommand(request: Command): void {
  if (useNavigation.getState().overlay || !document.querySelector('[role=dialog]')) runCommand(request);
}

const COMMAND_KEYS: Readonly<Record<string, Command>> = {
  k: { command: 'palette' },
  ',': { command: 'preferences' },
  '/': { command: 'shortcuts' },
  ...Object.fromEntries(MAIN_ACTIONS.map(({ kind, key }) => [key.toLowerCase(), { command: kind }])),
  ...Object.fromEntries(screenNames.map((screen, index) => [index + 1, { command: 'show', screen }])),
};

function followKey(event: KeyboardEvent): void {
  if (!hasCommandKey(event) || event.altKey) return;
  const key = event.key.toLowerCase();
  const command = COMMAND_KEYS[key];
  if (command) followCommand(command);
  else if (key === 'f') document.querySelector<HTMLInputElement>('main input[type=search]')?.select();
  else return;
  event.preventDefault();
}

/** Follows shortcuts, and commands from the native menu, the tray and notifications. */
export function useCommands(): void {
  useEvent('desktop.command', followCommand);
  useEffect(() => {
    window.addEventListener('keydown', followKey);
    return () => window.removeEventListener('keydown', followKey);
  }, []);
}
