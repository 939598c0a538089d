import type { ReactNode } from 'react';
import type { Text } from '../../shared/words';
import { say } from '../app';
import { splitName } from './split-name';

/** Short of room, a name gives up its start first, since its end is what tells it from the others. */
export function SessionName({ name }: Readonly<{ name: Text }>): ReactNode {
  const [start, end] = splitName(say(name), typeof name === 'string');
  if (!end) return <bdi className="block excerpt font-medium">{start}</bdi>;
  return (
    <span className="flex min-w-0 font-medium">
      <bdi className="excerpt">{start}</bdi>
      <span className="max-w-3/5 shrink-0 excerpt whitespace-pre!">{end}</span>
    </span>
  );
}
