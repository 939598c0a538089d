import type { ReactNode } from 'react';
import type { Text } from '../../shared/words';
import { say } from '../app';

const THREAD_MARK = ' › ';

/** Short of room, a topic gives up its group's name first: its own is what tells it from the others. */
export function SessionName({ name }: Readonly<{ name: Text }>): ReactNode {
  const whole = say(name);
  const at = typeof name === 'string' ? -1 : whole.lastIndexOf(THREAD_MARK);
  if (at < 0) return <bdi className="block excerpt font-medium">{whole}</bdi>;
  return (
    <span className="flex min-w-0 font-medium">
      <bdi className="excerpt">{whole.slice(0, at)}</bdi>
      <span className="max-w-3/5 shrink-0 excerpt whitespace-pre!">{whole.slice(at)}</span>
    </span>
  );
}
