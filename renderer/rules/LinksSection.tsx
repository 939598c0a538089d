import { Plus, Trash2, X } from 'lucide-react';
import { type ReactNode, useMemo, useState } from 'react';
import { peerLink } from '../../shared/routing/peers';
import { folded, own } from '../../shared/values';
import { t } from '../app';
import { Button, Card, Section } from '../ui';
import type { SectionProps } from './form';
import { LinkDialog } from './LinkDialog';

export function LinksSection({ form }: SectionProps): ReactNode {
  /** The person whose ids are being picked; null for a new one. */
  const [linking, setLinking] = useState<string | null>();
  const links = form.draft.identityLinks ?? {};
  const { peers } = form.rules;
  const names = useMemo(() => new Map(peers.map((peer) => [folded(peerLink(peer)), peer.name])), [peers]);
  const setIds = (person: string, ids: readonly string[]): void =>
    form.set(['identityLinks', person], ids.length > 0 ? ids : null);

  const add = (
    <Button size="sm" icon={Plus} onClick={() => setLinking(null)}>
      {t('rules.links.add')}
    </Button>
  );
  return (
    <Section id="rules-links" title={t('rules.links')} description={t('rules.links.about')} actions={add}>
      <Card className="divide-y">
        {Object.keys(links).length === 0 && <p className="p-3 text-muted">{t('rules.links.none')}</p>}
        {Object.entries(links).map(([person, ids]) => (
          <div key={person} className="flex items-start gap-2 py-2 pr-2 pl-3">
            <span className="w-20 shrink-0 pt-0.5 font-medium wrap-anywhere">{person}</span>
            <ul className="flex min-w-0 flex-1 flex-wrap gap-1">
              {[...new Set(ids)].map((id) => (
                <li
                  key={id}
                  title={id}
                  className="flex max-w-full items-center gap-1.5 rounded-md bg-hover pl-2 text-sm"
                >
                  {names.get(folded(id)) && <span className="max-w-28 shrink-0 excerpt">{names.get(folded(id))}</span>}
                  <span className="excerpt font-mono text-muted text-xs">{id}</span>
                  <Button
                    size="sm"
                    variant="ghost"
                    icon={X}
                    label={t('rules.links.unlink', { id })}
                    className="-ml-1"
                    onClick={() =>
                      setIds(
                        person,
                        ids.filter((each) => each !== id),
                      )
                    }
                  />
                </li>
              ))}
            </ul>
            <div className="flex">
              <Button
                size="sm"
                variant="ghost"
                icon={Plus}
                label={t('rules.links.addTo', { person })}
                onClick={() => setLinking(person)}
              />
              <Button
                size="sm"
                variant="ghost"
                icon={Trash2}
                label={t('rules.links.remove', { person })}
                onClick={() => setIds(person, [])}
              />
            </div>
          </div>
        ))}
      </Card>
      {linking !== undefined && (
        <LinkDialog
          form={form}
          person={linking}
          onLink={(typed, ids) => {
            const person = Object.keys(links).find((name) => folded(name) === folded(typed)) ?? typed;
            setIds(person, [...new Set([...(own(links, person) ?? []), ...ids])]);
          }}
          onClose={() => setLinking(undefined)}
        />
      )}
    </Section>
  );
}
