import { type ReactNode, useState } from 'react';
import type { SharingChange, Stranding } from '../../shared/draft/contexts';
import type { DraftPreview, Some } from '../../shared/draft/preview';
import type { ResetChange } from '../../shared/draft/resets';
import type { DoubledRoute } from '../../shared/draft/routes';
import type { ResetStatus } from '../../shared/lifecycle/next-reset';
import type { Tally } from '../../shared/maintenance/items';
import { type Peer, peerLabel } from '../../shared/routing/peers';
import { recipientId } from '../../shared/routing/reply-route';
import { sessionHandle } from '../../shared/sessions/row';
import {
  formatBytes,
  formatChannel,
  formatDateTime,
  formatMoment,
  formatNumber,
  formatTokens,
  say,
  t,
  useNow,
} from '../app';
import { Badge, Button, type Tone } from '../ui';

const ITEMS_AT_FIRST = 4;

type GroupProps<Item> = Readonly<{
  title: string;
  about?: string;
  tone?: Tone;
  some: Some<Item>;
  keyOf: (item: Item) => string;
  children: (item: Item) => ReactNode;
}>;

function Group<Item>({ title, about, tone, some: { count, items }, keyOf, children }: GroupProps<Item>): ReactNode {
  const [open, setOpen] = useState(false);
  if (count === 0) return null;
  const shown = open ? items : items.slice(0, ITEMS_AT_FIRST);
  const hidden = t('audit.moreEvidence', { lines: count - shown.length });
  return (
    <section aria-label={title} className="flex flex-col items-start gap-2 px-4 py-3">
      <h3 className="flex w-full items-center justify-between gap-2 font-semibold">
        {title}
        <Badge tone={tone}>{formatNumber(count)}</Badge>
      </h3>
      {about && <Note>{about}</Note>}
      <ul className="flex w-full flex-col gap-2 wrap-anywhere">
        {shown.map((item) => (
          <li key={keyOf(item)}>{children(item)}</li>
        ))}
      </ul>
      {open && count > shown.length && <p className="text-muted text-sm">{hidden}</p>}
      {count > ITEMS_AT_FIRST && (
        <Button size="sm" variant="ghost" className="-ml-2" onClick={() => setOpen(!open)}>
          {open ? t('rules.effect.fewer') : hidden}
        </Button>
      )}
    </section>
  );
}

function Note({ children }: Readonly<{ children: ReactNode }>): ReactNode {
  return <span className="block text-muted text-sm">{children}</span>;
}

function SessionKey({ sign, children }: Readonly<{ sign?: string; children: string }>): ReactNode {
  return (
    <span className="flex gap-1.5 text-muted text-xs">
      {sign && <span className="w-7 shrink-0">{sign}</span>}
      <span className="min-w-0 font-mono">{children}</span>
    </span>
  );
}

function ResetItem({ change: { name, before, after } }: Readonly<{ change: ResetChange }>): ReactNode {
  const nowMs = useNow(60_000);
  const when = ({ dueAt }: ResetStatus): string => {
    if (dueAt === null) return t('rules.effect.never');
    return dueAt <= nowMs ? t('rules.effect.expired') : formatMoment(dueAt, nowMs);
  };
  return (
    <>
      <span className="flex flex-wrap items-baseline justify-between gap-x-3">
        {say(name)}
        <span className="text-sm">
          <span className="text-muted">{when(before)} → </span>
          {when(after)}
        </span>
      </span>
      <Note>{say(after.reason)}</Note>
    </>
  );
}

function PeerLine({ peer }: Readonly<{ peer: Peer }>): ReactNode {
  return (
    <span title={peerLabel(peer)} className="flex items-baseline gap-2">
      <span className="max-w-2/3 shrink-0 excerpt">{peer.name ?? peer.peerId}</span>
      <span className="truncate text-muted text-sm">{formatChannel(peer.channel)}</span>
    </span>
  );
}

function sharingItem({ key, peers, peerCount, people }: SharingChange): ReactNode {
  return (
    <>
      {peers.map((peer) => (
        <PeerLine key={JSON.stringify(peer)} peer={peer} />
      ))}
      {peerCount > peers.length && <Note>{t('audit.moreEvidence', { lines: peerCount - peers.length })}</Note>}
      <Note>{people === 1 ? t('rules.effect.onePerson') : t('rules.effect.people', { people })}</Note>
      <SessionKey>{key}</SessionKey>
    </>
  );
}

function strandItem({ peer, oldKey, newKey, finds, leftBehind: { startedAt, tokens, expired } }: Stranding): ReactNode {
  const since = formatDateTime(startedAt);
  const leaves = tokens
    ? t('rules.effect.leavesTokens', { since, tokens: formatTokens(tokens) })
    : t('rules.effect.leaves', { since });
  return (
    <>
      <PeerLine peer={peer} />
      <SessionKey sign={t('rules.effect.from')}>{oldKey}</SessionKey>
      <SessionKey sign={t('rules.effect.to')}>{newKey}</SessionKey>
      <Note>
        {expired ? t('rules.effect.leavesExpired') : leaves} {t(`rules.effect.finds.${finds}`)}
      </Note>
    </>
  );
}

function doubledItem({ route, mainKey, otherKeys }: DoubledRoute): ReactNode {
  return (
    <>
      {formatChannel(route.channel)} {recipientId(route)}
      {[mainKey, ...otherKeys].map((key) => (
        <SessionKey key={key}>{key}</SessionKey>
      ))}
    </>
  );
}

function rowsText(rows = 0): string {
  return rows === 0 ? t('rules.effect.nothing') : t('rules.effect.rows', { rows });
}

function removedText({ rows, erased, erasedBytes }: Tally): string {
  if (erased === 0) return rowsText(rows);
  return t('rules.effect.rowsAndFiles', { rows, files: erased, size: formatBytes(erasedBytes) });
}

function comparison(what: 'cleanup' | 'archives', before: string, after: string): string {
  return before === after ? t(`rules.effect.${what}`, { after }) : t(`rules.effect.${what}Changed`, { before, after });
}

export function hasEffect({ expire, revive, move, share, separate, strand, doubled, cleanup }: DraftPreview): boolean {
  const taken = ({ rows, shelved = 0 }: Tally): number => rows + shelved;
  const lists = [expire, revive, move, share, separate, strand, doubled, cleanup.added];
  return lists.some((list) => list?.count) || taken(cleanup.after) < taken(cleanup.before);
}

export function Effects({ preview }: Readonly<{ preview: DraftPreview }>): ReactNode {
  const { share, separate, strand, doubled, cleanup, leftovers = [] } = preview;
  const resets = (kind: 'expire' | 'revive' | 'move', tone?: Tone): ReactNode => (
    <Group title={t(`rules.effect.${kind}`)} tone={tone} some={preview[kind]} keyOf={({ handle }) => handle}>
      {(change) => <ResetItem change={change} />}
    </Group>
  );
  const { before, after } = cleanup;
  return (
    <>
      <Group
        title={t('rules.effect.share')}
        tone={share.items.some(({ people }) => people > 1) ? 'danger' : 'accent'}
        some={share}
        keyOf={JSON.stringify}
      >
        {sharingItem}
      </Group>
      {resets('expire', 'warn')}
      <Group title={t('rules.effect.separate')} tone="accent" some={separate} keyOf={JSON.stringify}>
        {sharingItem}
      </Group>
      <Group title={t('rules.effect.strand')} tone="warn" some={strand} keyOf={JSON.stringify}>
        {strandItem}
      </Group>
      <Group
        title={t('rules.effect.leftover')}
        tone="warn"
        some={{ count: leftovers.length, items: leftovers }}
        keyOf={sessionHandle}
      >
        {({ key, lines }) => (
          <>
            {lines.map((line) => (
              <span key={line.code} className="block">
                {say(line)}
              </span>
            ))}
            <SessionKey>{key}</SessionKey>
            <Note>{t('rules.effect.leftoverOffer')}</Note>
          </>
        )}
      </Group>
      {doubled && (
        <Group
          title={t('rules.effect.doubled')}
          about={t('rules.effect.doubled.about')}
          tone="warn"
          some={doubled}
          keyOf={JSON.stringify}
        >
          {doubledItem}
        </Group>
      )}
      {resets('revive', 'accent')}
      {resets('move')}
      <Group title={t('rules.effect.removed')} tone="warn" some={cleanup.added} keyOf={({ id }) => id}>
        {({ name, reason }) => (
          <>
            {say(name)}
            <Note>{say(reason)}</Note>
          </>
        )}
      </Group>
      <section aria-label={t('screen.cleanup')} className="flex flex-col gap-1 px-4 py-3">
        <h3 className="font-semibold">{t('screen.cleanup')}</h3>
        <p>{comparison('cleanup', removedText(before), removedText(after))}</p>
        {Boolean(before.shelved || after.shelved) && (
          <p>{comparison('archives', rowsText(before.shelved), rowsText(after.shelved))}</p>
        )}
        {cleanup.mode === 'warn' && <Note>{t('rules.effect.warnMode')}</Note>}
        {cleanup.retirable > 0 && <Note>{t('rules.retire.later', { sessions: cleanup.retirable })}</Note>}
        {[...new Set(cleanup.warnings.map((warning) => say(warning)))].map((warning) => (
          <p key={warning} className="text-sm text-warn">
            {warning}
          </p>
        ))}
      </section>
    </>
  );
}
