import type { ReactNode } from 'react';
import type { Leftover } from '../../shared/setup/removals';
import { type Reason, reason } from '../../shared/words';
import { language, say, t } from '../app';
import { Banner, Button } from '../ui';

export function leftoverSentence({ id, where }: Leftover): Reason {
  const places = new Intl.ListFormat(language()).format(where.map((place) => say(place)));
  return reason('access.stillListed', { id, places });
}

type Props = Readonly<{
  leftovers: readonly Leftover[];
  opened: readonly Reason[];
  /** Absent where the form has no more lists to take them off. */
  onRemove?(): void;
}>;

/** What taking somebody off a list does not do, or does besides. */
export function RemovalWarning({ leftovers, opened, onRemove }: Props): ReactNode {
  const sentences = new Set([...opened, ...leftovers.map(leftoverSentence)].map((warning) => say(warning)));
  if (sentences.size === 0) return null;
  const action = onRemove && (
    <Button size="sm" onClick={onRemove}>
      {t('access.removeFromForm')}
    </Button>
  );
  return (
    <Banner tone="warn" action={action}>
      <div className="max-h-20 overflow-y-auto">
        {[...sentences].map((sentence) => (
          <p key={sentence}>{sentence}</p>
        ))}
      </div>
    </Banner>
  );
}
