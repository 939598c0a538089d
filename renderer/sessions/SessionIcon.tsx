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

/** `Inês Carvalho` is "IC", and `陈岚` is "陈". Nothing, for a name that does not begin with a letter. */
function initialsOf({ kind, name }: SessionView): string {
  if (kind !== 'direct' || typeof name !== 'string') return '';
  const initials = name.split(/\s+/, 2).map((word) => /^\p{L}\p{M}*/u.exec(word)?.[0] ?? '');
  // Two wide characters do not fit, and would read as another word.
  if (/^[\p{sc=Han}\p{sc=Hangul}\p{sc=Hiragana}\p{sc=Katakana}]/u.test(name)) return initials[0] ?? '';
  return initials[0] ? initials.join('').toUpperCase() : '';
}

export function SessionIcon({ session, className }: Readonly<{ session: SessionView; className?: string }>): ReactNode {
  const Icon = KIND_ICONS[session.kind];
  return (
    <span
      aria-hidden
      className={clsx(
        'grid size-7 shrink-0 select-none place-items-center font-semibold text-xs',
        session.automated
          ? 'rounded-md bg-ink/6 text-muted'
          : 'rounded-full bg-accent/8 ring-1 ring-accent/10 ring-inset text-accent',
        className,
      )}
    >
      {initialsOf(session) || <Icon className="size-3.5" />}
    </span>
  );
}
