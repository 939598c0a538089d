import { Command } from 'cmdk';
import {
  Bookmark,
  CircleStop,
  Cpu,
  FlaskConical,
  FolderOpen,
  Keyboard,
  type LucideIcon,
  Pencil,
  Pin,
  PinOff,
  Plug,
  Route,
  Search,
  Settings,
  TextSearch,
  Trash2,
} from 'lucide-react';
import { Dialog } from 'radix-ui';
import { type ReactNode, useState } from 'react';
import type { SessionView } from '../../shared/sessions/view';
import { call, language, liveHome, liveSessions, navigate, type SessionAction, say, showOverlay, t } from '../app';
import { pinSessions, stopTurn } from '../sessions/actions/effects';
import { MAIN_ACTIONS } from '../sessions/actions/offers';
import { describeChat } from '../sessions/describe';
import { textMatcher } from '../sessions/filter';
import { KIND_ICONS } from '../sessions/SessionIcon';
import { useView } from '../sessions/store';
import { keepOrdered } from '../sessions/table/order';
import { Modal, orNotify } from '../ui';
import { commandKey } from './keys';
import { useOtherPlaces } from './places';
import { screenNames, screens } from './screens';

type Entry = Readonly<{ id: string; icon: LucideIcon; label: string; hint?: string; run: () => unknown }>;

const SESSIONS_OFFERED = 7;

function sessionEntries(sessions: readonly SessionView[], text: string): Entry[] {
  return sessions
    .filter(textMatcher(text, language()))
    .slice(0, text ? SESSIONS_OFFERED : 4)
    .map((session) => ({
      id: session.handle,
      icon: KIND_ICONS[session.kind],
      label: say(session.name),
      hint: describeChat(session),
      run: () => navigate('sessions', { handle: session.handle }),
    }));
}

function screenEntries(): Entry[] {
  return screenNames.map((screen, index) => ({
    id: screen,
    icon: screens[screen].icon,
    label: t(`screen.${screen}`),
    hint: commandKey(String(index + 1)),
    run: () => navigate(screen),
  }));
}

function entriesFor(session: SessionView): Entry[] {
  const { handle, name, busy, pinned } = session;
  const named = (id: string, icon: LucideIcon, action: string, run: Entry['run'], hint?: string): Entry => ({
    id,
    icon,
    hint,
    run,
    label: t('palette.actOn', { action, name }),
  });
  const ask = (action: SessionAction) => () => navigate('sessions', { handle, action });
  const stop = { id: 'stop', icon: CircleStop, label: t('run.stopNamed', { name }), run: () => stopTurn(session) };
  return [
    ...(busy ? [stop] : []),
    ...MAIN_ACTIONS.map(({ kind, icon, key }) => named(kind, icon, t(`shortcut.${kind}`), ask(kind), commandKey(key))),
    named('keep', Bookmark, t('palette.keep'), ask('keep')),
    named('model', Cpu, t('palette.model'), ask('model')),
    named('rename', Pencil, t('palette.rename'), ask('rename'), 'F2'),
    named('pin', pinned ? PinOff : Pin, t(pinned ? 'sessions.unpin' : 'sessions.pin'), () =>
      pinSessions([session], !pinned),
    ),
    named('delete', Trash2, t('palette.delete'), ask('delete')),
  ];
}

function actionEntries(active: SessionView | undefined): Entry[] {
  return [
    ...(active ? entriesFor(active) : []),
    ...(liveHome.now().data
      ? [{ id: 'tester', icon: Route, label: t('tester.title'), run: () => navigate('rules', { section: 'tester' }) }]
      : []),
    { id: 'open', icon: FolderOpen, label: t('start.open'), run: () => call('desktop.openHome', {}) },
    { id: 'connect', icon: Plug, label: t('start.connect'), run: () => showOverlay('connect') },
    { id: 'demo', icon: FlaskConical, label: t('start.demo'), run: () => call('desktop.openDemo', {}) },
    {
      id: 'preferences',
      icon: Settings,
      label: t('shell.preferences'),
      hint: commandKey(','),
      run: () => showOverlay('preferences'),
    },
    {
      id: 'shortcuts',
      icon: Keyboard,
      label: t('shell.shortcuts'),
      hint: commandKey('/'),
      run: () => showOverlay('shortcuts'),
    },
  ];
}

export function Palette({ onClose }: Readonly<{ onClose: () => void }>): ReactNode {
  const [typed, setTyped] = useState('');
  // Entries that moved under live traffic would change what Enter does.
  const [byHandle] = useState(liveSessions.now().data);
  const [latestFirst] = useState(() =>
    keepOrdered({ sortValue: (session) => session.times.lastInteractionAt, descending: true, locale: language() })(
      byHandle ?? new Map(),
    ),
  );
  const search = typed.trim();
  const matching = (entries: Entry[]): Entry[] =>
    entries.filter(({ label }) => label.toLowerCase().includes(search.toLowerCase()));
  const searchEntry: Entry = {
    id: 'search',
    icon: TextSearch,
    label: t('palette.searchFor', { text: search }),
    run: () => navigate('archive', { search }),
  };
  const places = useOtherPlaces().map(({ name: place, icon, open }) => ({
    id: `place ${place}`,
    icon,
    label: t('connect.switchTo', { place }),
    run: open,
  }));
  const groups = [
    { heading: t('palette.goTo'), entries: byHandle ? matching(screenEntries()) : [] },
    { heading: t('screen.sessions'), entries: sessionEntries(latestFirst, search) },
    { heading: t('palette.actions'), entries: matching(actionEntries(byHandle?.get(useView.getState().active ?? ''))) },
    { heading: t('start.recent'), entries: matching(places) },
    { heading: t('screen.archive'), entries: search && byHandle ? [searchEntry] : [] },
  ].filter(({ entries }) => entries.length > 0);

  return (
    <Modal onClose={onClose} className="w-140 overflow-hidden">
      <Dialog.Title className="sr-only">{t('shortcut.palette')}</Dialog.Title>
      <Dialog.Description className="sr-only">{t('palette.placeholder')}</Dialog.Description>
      <Command label={t('shortcut.palette')} shouldFilter={false} loop className="flex min-h-0 flex-col">
        <div className="flex shrink-0 items-center gap-2.5 border-b px-4">
          <Search className="text-muted" />
          <Command.Input
            value={typed}
            onValueChange={setTyped}
            placeholder={t('palette.placeholder')}
            className="h-11 flex-1 outline-none"
          />
        </div>
        <Command.List label={t('palette.results')} className="max-h-104 scroll-py-8 overflow-y-auto p-1.5">
          {groups.map(({ heading, entries }) => (
            <Command.Group
              key={heading}
              heading={<div className="px-2.5 pt-2 pb-1 font-medium text-muted text-xs">{heading}</div>}
            >
              {entries.map(({ id, icon: Icon, label, hint, run }) => (
                <Command.Item
                  key={id}
                  value={id}
                  onSelect={() => {
                    onClose();
                    void orNotify(run);
                  }}
                  className="flex h-8 cursor-default items-center gap-2.5 rounded-md px-2.5 aria-selected:bg-hover"
                >
                  <Icon className="text-muted" />
                  <span className="flex-1 excerpt">{label}</span>
                  <span className="text-muted text-sm">{hint}</span>
                </Command.Item>
              ))}
            </Command.Group>
          ))}
        </Command.List>
      </Command>
    </Modal>
  );
}
