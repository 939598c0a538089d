import {
  Archive,
  CalendarClock,
  Coins,
  HeartPulse,
  type LucideIcon,
  MessagesSquare,
  RadioTower,
  SlidersHorizontal,
  Trash2,
} from 'lucide-react';
import { type ComponentType, lazy } from 'react';
import type { Screen } from '../../shared/api/desktop';
import { SessionsScreen } from '../sessions/SessionsScreen';

type ScreenEntry = Readonly<{
  icon: LucideIcon;
  View: ComponentType;
  /** Drawn beside the screen's name in the sidebar, whichever screen is open. */
  Badge?: ComponentType;
}>;

/** In the sidebar's order. */
export const screens: Readonly<Record<Screen, ScreenEntry>> = {
  sessions: {
    icon: MessagesSquare,
    View: SessionsScreen,
  },
  schedule: {
    icon: CalendarClock,
    View: lazy(() => import('../schedule/ScheduleScreen')),
  },
  usage: {
    icon: Coins,
    View: lazy(() => import('../usage/UsageScreen')),
  },
  archive: {
    icon: Archive,
    View: lazy(() => import('../archive/ArchiveScreen')),
  },
  cleanup: {
    icon: Trash2,
    View: lazy(() => import('../cleanup/CleanupScreen')),
    Badge: lazy(() => import('../cleanup/CleanupBadge')),
  },
  rules: {
    icon: SlidersHorizontal,
    View: lazy(() => import('../rules/RulesScreen')),
  },
  gateway: {
    icon: RadioTower,
    View: lazy(() => import('../gateway/GatewayScreen')),
  },
  health: {
    icon: HeartPulse,
    View: lazy(() => import('../health/HealthScreen')),
    Badge: lazy(() => import('../health/HealthBadge')),
  },
};

export const screenNames = Object.keys(screens) as Screen[];
