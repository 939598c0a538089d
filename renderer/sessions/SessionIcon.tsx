import clsx from 'clsx';
import {
  Activity,
  AppWindow,
  Bot,
  Cable,
  Clock,
  FlaskConical,
  Hash,
  House,
  type LucideIcon,
  MessageSquare,
  Server,
  User,
  Users,
  Webhook,
} from 'lucide-react';
import type { ReactNode } from 'react';
import type { KeyKind } from '../../shared/routing/keys';
import type { SessionView } from '../../shared/sessions/view';

export const KIND_ICONS: Record<KeyKind, LucideIcon> = {
  main: House,
  global: House,
  direct: User,
  group: Users,
  channel: Hash,
  dashboard: AppWindow,
  other: MessageSquare,
  cron: Clock,
  hook: Webhook,
  subagent: Bot,
  acp: Cable,
  node: Server,
  heartbeat: Activity,
  probe: FlaskConical,
};

export function SessionIcon({ session, className }: Readonly<{ session: SessionView; className?: string }>): ReactNode {
  const Icon = KIND_ICONS[session.kind];
  return (
    <span
      className={clsx(
        'grid size-7 shrink-0 place-items-center',
        session.automated ? 'rounded-md bg-ink/6 text-muted' : 'rounded-full bg-accent/12 text-accent',
        className,
      )}
    >
      <Icon className="size-3.5" />
    </span>
  );
}
