import type { ReactNode } from 'react';
import { parseKey } from '../../../shared/routing/keys';
import type { Elsewhere } from '../../../shared/turn/reach';
import { formatChannel, say } from '../../app';
import { Button } from '../../ui';

type Props = Readonly<{
  sessions: readonly Elsewhere[];
  label: (name: string) => string;
  onChoose: (session: Elsewhere) => void;
}>;

/** One person may have a session on each channel, all of one name. */
function describe({ name, key }: Elsewhere): string {
  const { channel } = parseKey(key);
  return [say(name), channel && formatChannel(channel)].filter(Boolean).join(' · ');
}

/** A button for each session that messages do reach, offered in place of one that they do not. */
export function ElsewhereButtons({ sessions, label, onChoose }: Props): ReactNode {
  return (
    <div className="mt-2 flex flex-wrap gap-2 empty:hidden">
      {sessions.map((session) => (
        <Button
          key={session.key}
          size="sm"
          title={session.key}
          className="max-w-full"
          onClick={() => onChoose(session)}
        >
          <span className="excerpt">{label(describe(session))}</span>
        </Button>
      ))}
    </div>
  );
}
