import { Keyboard, type LucideIcon, Settings } from 'lucide-react';
import { type ComponentProps, type ReactNode, Suspense, useDeferredValue } from 'react';
import { navigate, showOverlay, t, useNavigation } from '../app';
import { Logo } from './Logo';
import { screenNames, screens } from './screens';

function Item({ icon: Icon, children, ...button }: ComponentProps<'button'> & { icon: LucideIcon }): ReactNode {
  return (
    <button
      type="button"
      {...button}
      className="group flex h-7.5 items-center gap-2 rounded-md px-2 text-left font-medium text-muted hover:bg-hover hover:text-ink aria-[current=page]:bg-line aria-[current=page]:text-ink"
    >
      <Icon className="group-aria-[current=page]:text-accent" />
      {children}
    </button>
  );
}

export function Sidebar(): ReactNode {
  const current = useNavigation((state) => state.screen);
  // The badges' code is fetched once the screen has been drawn.
  const drawn = useDeferredValue(true, false);
  return (
    <nav aria-label={t('shell.screens')} className="flex w-36 shrink-0 flex-col gap-px px-2 pb-2 xl:w-44">
      <div className="mb-2 flex h-10 items-center gap-2 px-1.5 font-semibold">
        <Logo className="size-5" />
        Tidewatch
      </div>
      {screenNames.map((name) => {
        const { icon, Badge } = screens[name];
        return (
          <Item
            key={name}
            icon={icon}
            aria-current={name === current ? 'page' : undefined}
            onClick={() => navigate(name)}
          >
            <span className="-mr-2 flex-1 truncate">{t(`screen.${name}`)}</span>
            <Suspense>{drawn && Badge && <Badge />}</Suspense>
          </Item>
        );
      })}
      <div className="flex-1" />
      <Item icon={Keyboard} onClick={() => showOverlay('shortcuts')}>
        {t('shell.shortcuts')}
      </Item>
      <Item icon={Settings} onClick={() => showOverlay('preferences')}>
        {t('shell.preferences')}
      </Item>
    </nav>
  );
}
