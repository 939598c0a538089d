import type { ReactNode } from 'react';
import { parseKey } from '../../../shared/routing/keys';
import { sessionHandle } from '../../../shared/sessions/row';
import type { Elsewhere } from '../../../shared/turn/reach';
import { formatChannel, navigate, say, t } from '../../app';
import { Button } from '../../ui';

type Props = Readonly<{ instead?: readonly Elsewhere[]; action: 'new' | 'reset' | 'dock' }>;

/** Leads to the same dialog on each session that the messages do reach. One that has not begun has nothing to act on. */
export function OpenInstead({ instead = [], action }: Props): ReactNode {
  return (
    <div className="mt-2 flex flex-wrap gap-2 empty:hidden">
      {instead
        .filter(({ exists }) => exists)
        .map((session) => (
          <Button
            key={session.key}
            size="sm"
            title={session.key}
            className="max-w-full"
            onClick={() => navigate('sessions', { handle: sessionHandle(session), action })}
          >
            <span className="truncate">{t('next.goTo', { name: describeElsewhere(session) })}</span>
          </Button>
        ))}
    </div>
  );
}

/** One person may have a session on each channel, all of one name. */
export function describeElsewhere({ name, key }: Elsewhere): string {
  const { channel } = parseKey(key);
  return [say(name), channel && formatChannel(channel)].filter(Boolean).join(' · ');
}
