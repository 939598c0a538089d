import {
  ChevronDown,
  FlaskConical,
  Folder,
  FolderOpen,
  FolderPlus,
  FolderSearch,
  Lock,
  LogOut,
  Plug,
  Search,
  Server,
} from 'lucide-react';
import type { ReactNode } from 'react';
import { offsetName } from '../../shared/time/zone';
import { call, navigate, say, showOverlay, t, useDesktop, useHome } from '../app';
import { Badge, Button, Kbd, Menu, MenuItem, MenuLabel, MenuSeparator, orNotify, StatusDot } from '../ui';
import { Faults } from './Faults';
import { commandKey } from './keys';
import { useOtherPlaces } from './places';

function HomeSwitcher(): ReactNode {
  const home = useHome();
  const { open } = useDesktop();
  const others = useOtherPlaces();
  const remote = /^wss?:/.test(home.location);
  const trigger = (
    <Button
      variant="ghost"
      icon={remote ? Server : Folder}
      aria-description={t('shell.switchHome')}
      className="min-w-0 shrink!"
    >
      <span className="excerpt text-ink">{open?.demo ? t('shell.demoHome') : home.shortLocation}</span>
      <ChevronDown className="size-3.5" />
    </Button>
  );
  return (
    <Menu trigger={trigger} align="start">
      {others.length > 0 && <MenuLabel>{t('start.recent')}</MenuLabel>}
      {others.map((place) => (
        <MenuItem key={place.name} icon={place.icon} onSelect={() => orNotify(place.open)}>
          {place.name}
        </MenuItem>
      ))}
      {others.length > 0 && <MenuSeparator />}
      <MenuItem icon={FolderOpen} onSelect={() => orNotify(() => call('desktop.openHome', {}))}>
        {t('start.open')}
      </MenuItem>
      <MenuItem icon={FolderPlus} onSelect={() => orNotify(() => call('desktop.createHome', { where: 'choose' }))}>
        {t('shell.newHome')}
      </MenuItem>
      <MenuItem icon={Plug} onSelect={() => showOverlay('connect')}>
        {t('start.connect')}
      </MenuItem>
      <MenuItem icon={FlaskConical} onSelect={() => orNotify(() => call('desktop.openDemo', {}))}>
        {t('start.demo')}
      </MenuItem>
      <MenuSeparator />
      <MenuItem
        icon={FolderSearch}
        refusal={remote ? t('desktop.notOnThisMachine', home) : null}
        onSelect={() => orNotify(() => call('desktop.reveal', { what: 'home' }))}
      >
        {t('shell.revealHome')}
      </MenuItem>
      <MenuItem icon={LogOut} onSelect={() => orNotify(() => call('desktop.closeHome', {}))}>
        {t('shell.closeHome')}
      </MenuItem>
    </Menu>
  );
}

export function TopBar(): ReactNode {
  const { mode, modeReason, serving, zoneOffsetMs, configWarnings } = useHome();
  const demo = useDesktop().open?.demo;
  const zoneUnknown = configWarnings.find(({ code }) => code === 'attach.zoneUnknown');
  const readOnly = mode === 'read-only';
  return (
    <header className="flex h-10 shrink-0 items-center gap-2 pr-2">
      <HomeSwitcher />
      {demo && (
        <Badge tone="accent" icon={FlaskConical}>
          {t('shell.demoMark')}
        </Badge>
      )}
      <Badge
        tone={readOnly ? 'warn' : 'neutral'}
        icon={readOnly ? Lock : undefined}
        title={modeReason ? say(modeReason) : t(`mode.${mode}.meaning`)}
      >
        {t(`mode.${mode}`)}
      </Badge>
      {mode === 'attached' && (
        <span className="shrink-0 text-muted text-sm" title={zoneUnknown ? say(zoneUnknown) : t('connect.zoneMeaning')}>
          {t('connect.zone', { zone: zoneUnknown ? t('ui.unknown') : offsetName(zoneOffsetMs) })}
        </span>
      )}
      {(serving || mode === 'embedded') && (
        <Button variant="ghost" size="sm" onClick={() => navigate('gateway')}>
          <StatusDot tone={serving ? 'accent' : 'neutral'} />
          {serving ? t('shell.serving', serving) : t('shell.notServing')}
        </Button>
      )}
      <Faults />
      <button
        type="button"
        onClick={() => showOverlay('palette')}
        className="@container ml-auto flex h-7 w-56 min-w-24 shrink-[8] items-center gap-2 rounded-md border bg-canvas pr-1.5 pl-2 text-muted hover:border-edge"
      >
        <Search className="size-3.5" />
        <span className="@max-[12rem]:sr-only whitespace-nowrap">{t('shell.search')}</span>
        <span className="ml-auto flex">
          <Kbd>{commandKey('K')}</Kbd>
        </span>
      </button>
    </header>
  );
}
