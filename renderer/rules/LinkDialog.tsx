import { type ReactNode, useState } from 'react';
import { parseLinkedId } from '../../shared/routing/links';
import { peerLabel, peerLink } from '../../shared/routing/peers';
import { folded } from '../../shared/values';
import { t } from '../app';
import { Card, Checkbox, ConfirmDialog, Field, Input, SearchInput } from '../ui';
import type { SectionProps } from './form';

const PEERS_SHOWN = 50;
/** The name becomes part of a session key. */
const PERSON_NAME = /^(?!__proto__$|\$include$)[^:]{1,100}$/;

type Props = SectionProps &
  Readonly<{ person: string | null; onLink: (person: string, ids: readonly string[]) => void; onClose: () => void }>;

export function LinkDialog({ form, person, onLink, onClose }: Props): ReactNode {
  const [name, setName] = useState(person ?? '');
  const [filter, setFilter] = useState('');
  const [picked, setPicked] = useState<readonly string[]>([]);
  const [typed, setTyped] = useState('');

  const linked = new Set(
    Object.values(form.draft.identityLinks ?? {})
      .flat()
      .map(folded),
  );
  const free = form.rules.peers.filter((peer) => !linked.has(folded(peerLink(peer))));
  const matching = free.filter((peer) => folded(peerLabel(peer)).includes(folded(filter)));
  const other = parseLinkedId(typed.normalize('NFKC'));
  const ids = other.channel ? [...picked, `${other.channel}:${other.id}`] : picked;

  const nameError = person === null && name.trim() && !PERSON_NAME.test(name.trim()) ? t('rules.links.badName') : null;
  const idError = typed.trim() && !other.channel ? t('rules.links.badId') : null;
  const missing = name.trim() && ids.length > 0 ? null : t('rules.links.incomplete');
  const refusal = nameError ?? idError ?? missing;
  return (
    <ConfirmDialog
      title={person === null ? t('rules.links.add') : t('rules.links.addTo', { person })}
      description={t('rules.links.dialog')}
      confirmLabel={t('rules.links.confirm')}
      refusal={refusal}
      onConfirm={() => onLink(name.trim(), ids)}
      onClose={onClose}
    >
      {person === null && (
        <Field label={t('rules.links.name')} error={nameError}>
          <Input value={name} placeholder="alice" onChange={(event) => setName(event.target.value)} />
        </Field>
      )}
      {free.length > 0 && (
        <fieldset className="flex min-w-0 flex-col gap-1.5">
          <legend className="mb-1 font-medium text-sm">{t('rules.links.seen')}</legend>
          {free.length > 6 && (
            <SearchInput
              label={t('rules.links.filter')}
              value={filter}
              onChange={(event) => setFilter(event.target.value)}
            />
          )}
          <Card className="relative flex max-h-40 flex-col gap-1.5 overflow-y-auto px-3 py-2 wrap-anywhere">
            {matching.slice(0, PEERS_SHOWN).map((peer) => {
              const id = peerLink(peer);
              const pick = (on: boolean): void =>
                setPicked(on ? [...picked, id] : picked.filter((each) => each !== id));
              return <Checkbox key={id} label={peerLabel(peer)} checked={picked.includes(id)} onChange={pick} />;
            })}
            {matching.length === 0 && <p className="text-muted">{t('rules.links.noMatch')}</p>}
            {matching.length > PEERS_SHOWN && (
              <p className="text-muted">{t('audit.moreEvidence', { lines: matching.length - PEERS_SHOWN })}</p>
            )}
          </Card>
        </fieldset>
      )}
      <Field label={t('rules.links.other')} hint={t('rules.links.badId')} error={idError}>
        <Input value={typed} onChange={(event) => setTyped(event.target.value)} />
      </Field>
    </ConfirmDialog>
  );
}
