import clsx from 'clsx';
import {
  Brain,
  ChevronRight,
  Cog,
  FoldVertical,
  type LucideIcon,
  Paperclip,
  RotateCcw,
  Tag,
  TriangleAlert,
  Undo2,
  Wrench,
} from 'lucide-react';
import { memo, type ReactNode, useState } from 'react';
import type { Undelivered } from '../../shared/chat/backlog';
import type { ItemPart, TranscriptItem } from '../../shared/transcript/item';
import { resetEffect } from '../../shared/transcript/reset';
import { itemTitle, partTitle } from '../../shared/transcript/titles';
import type { Reason } from '../../shared/words';
import { formatDateTime, formatTime, say, t, useAction } from '../app';
import { Badge, Button } from '../ui';
import { MessageText } from './MessageText';

/** More than this in one element takes the window seconds to lay out. */
const MAX_DRAWN_CHARS = 200_000;

type FoldProps = Readonly<{
  icon: LucideIcon;
  title: string;
  hint?: string;
  mark?: ReactNode;
  open: boolean;
  children: ReactNode;
}>;

function Fold({ icon: Icon, title, hint, mark, open: openAtFirst, children }: FoldProps): ReactNode {
  const [chosen, setChosen] = useState<boolean>();
  const open = chosen ?? openAtFirst;
  return (
    <div>
      <button
        type="button"
        aria-expanded={open}
        onClick={() => setChosen(!open)}
        className="-mx-1 flex h-6 max-w-full items-center gap-1.5 rounded-md px-1 text-muted text-sm hover:bg-hover"
      >
        <Icon className="size-3.5" />
        <span className="max-w-64 shrink-0 excerpt font-medium">{title}</span>
        {mark}
        {!open && hint && <span className="excerpt">{hint.slice(0, 120)}</span>}
        <ChevronRight className={clsx('size-3', open && 'rotate-90')} />
      </button>
      {open && <div className="mb-1 ml-1.5 border-l pl-3 text-muted">{children}</div>}
    </div>
  );
}

function Part({ part, open, failed }: Readonly<{ part: ItemPart; open: boolean; failed: boolean }>): ReactNode {
  const title = say(partTitle(part));
  const text = part.text.slice(0, MAX_DRAWN_CHARS);
  const leftOff = part.text.length > text.length && (
    <p className="text-muted text-sm">{t('transcript.cutForGood', { chars: part.text.length - text.length })}</p>
  );
  const isTool = part.kind === 'tool-call' || part.kind === 'tool-result';
  const body = (
    <>
      {isTool ? <pre className="whitespace-pre-wrap text-xs wrap-anywhere">{text}</pre> : <MessageText text={text} />}
      {leftOff}
    </>
  );
  if (part.kind === 'text') return body;
  if (part.kind === 'attachment') {
    return (
      <Badge icon={Paperclip} className="self-start">
        {title}
      </Badge>
    );
  }
  const mark = failed && part.kind === 'tool-result' && <Badge tone="danger">{t('transcript.toolFailed')}</Badge>;
  return (
    <Fold icon={isTool ? Wrench : Brain} title={title} mark={mark} open={open}>
      {body}
    </Fold>
  );
}

/** It stays closed even in the message that was sought, since a search never matches in it. */
function Header({ text }: Readonly<{ text: string }>): ReactNode {
  return (
    <Fold icon={Tag} title={t('transcript.header')} open={false}>
      <pre className="whitespace-pre-wrap text-xs wrap-anywhere">{text.slice(0, MAX_DRAWN_CHARS)}</pre>
    </Fold>
  );
}

export type RewindOffer = Readonly<{ refusal: Reason | null; to: (itemId: string) => void }>;

type Props = Readonly<{
  item: TranscriptItem;
  /** It is the one that was sought: its folds start open. */
  sought: boolean;
  /** The agent spoke last too, so it needs no new heading. */
  continues: boolean;
  /** Set on a reply that has not arrived. */
  mark?: Undelivered['state'];
  rewind?: RewindOffer;
  onShowAll: (id: string) => Promise<void>;
}>;

function ShowAll({ item, onShowAll, note }: Props & Readonly<{ note: string }>): ReactNode {
  const { run, busy, error } = useAction(() => onShowAll(item.id));
  return (
    <div className="flex items-center gap-2 text-muted text-sm">
      <Button size="sm" busy={busy} onClick={run}>
        {t('transcript.showAll')}
      </Button>
      {error ? say(error.reason) : note}
    </div>
  );
}

/** A tool's failure has no words but its result, so the result's line carries the mark. */
function failedOnItsLine(item: TranscriptItem): boolean {
  return item.kind === 'message' && item.error === '' && item.parts.some(({ kind }) => kind === 'tool-result');
}

function Parts(props: Props & Readonly<{ parts: readonly ItemPart[] }>): ReactNode {
  const chars = props.parts.reduce((sum, part) => sum + part.cutChars, 0);
  return (
    <>
      {props.parts.map((part, index) => (
        // biome-ignore lint/suspicious/noArrayIndexKey: a message's parts never move
        <Part key={index} part={part} open={props.sought} failed={failedOnItsLine(props.item)} />
      ))}
      {chars > 0 && <ShowAll {...props} note={t('transcript.cut', { chars })} />}
    </>
  );
}

type HeadingProps = Readonly<{
  name: string;
  note?: string | null;
  atMs?: number | null;
  agent: boolean;
  kept?: boolean;
}>;

function Time({ atMs }: Readonly<{ atMs: number }>): ReactNode {
  return (
    <time title={formatDateTime(atMs)} className="shrink-0 text-muted text-xs">
      {formatTime(atMs)}
    </time>
  );
}

export function SpeakerHeading({ name, note, atMs = null, agent, kept }: HeadingProps): ReactNode {
  return (
    <div className="flex items-baseline gap-2 pt-2 text-sm">
      <bdi className={clsx('excerpt font-semibold', agent && 'text-accent')}>{name}</bdi>
      {note && <span className="excerpt text-muted text-xs">{note}</span>}
      {atMs !== null && <Time atMs={atMs} />}
      {kept && <Badge className="ml-auto shrink-0 self-center">{t('reset.stillInContext')}</Badge>}
    </div>
  );
}

function ResetDivider({ item }: Readonly<{ item: TranscriptItem & { kind: 'reset' } }>): ReactNode {
  const effect = resetEffect(item);
  return (
    <div className="pt-3 pb-1 text-center text-sm">
      <div className="flex items-center gap-1.5 before:mr-1.5 before:flex-1 before:border-accent before:border-t after:ml-1.5 after:flex-1 after:border-accent after:border-t">
        <RotateCcw className="size-3.5 shrink-0 text-accent" />
        <span className="truncate font-semibold">{say(itemTitle(item))}</span>
        {item.atMs !== null && <Time atMs={item.atMs} />}
      </div>
      {effect && <p className="text-balance text-muted">{say(effect)}</p>}
    </div>
  );
}

function Body(props: Props): ReactNode {
  const { item, sought, continues } = props;
  const title = say(itemTitle(item));
  if (item.kind === 'reset') return <ResetDivider item={item} />;
  if (item.kind === 'oversized') return <ShowAll {...props} note={title} />;
  if (item.kind === 'damage') {
    return (
      <Badge tone="warn" className="self-center">
        {title}
      </Badge>
    );
  }
  const parts = <Parts {...props} parts={item.parts} />;
  const header = item.kind === 'message' && item.header && <Header text={item.header} />;
  if (item.kind === 'compaction' || item.speaker === 'machine') {
    const icon = item.kind === 'compaction' ? FoldVertical : item.unknownRole ? TriangleAlert : Cog;
    return (
      <div className="mt-2 rounded-md border border-dashed px-2 py-0.5">
        <Fold icon={icon} title={title} hint={item.parts[0]?.text} open={sought}>
          {parts}
          {item.kind === 'compaction' && item.parts.length === 0 && (
            <p className="text-sm">{t('transcript.noSummary')}</p>
          )}
          {header}
        </Fold>
      </div>
    );
  }
  const agent = item.speaker !== 'person';
  return (
    <>
      {!continues && (
        <SpeakerHeading
          name={title}
          note={agent ? item.sender : null}
          atMs={item.atMs}
          agent={agent}
          kept={item.kept}
        />
      )}
      {parts}
      {header}
      {item.stopped && <Badge className="w-fit">{t('run.stopped')}</Badge>}
      {item.error !== null && !failedOnItsLine(item) && (
        <p className="rounded-md bg-danger-soft px-2.5 py-1.5 wrap-anywhere">
          <span className="font-medium text-danger">{t('transcript.failed')}</span> {item.error}
        </p>
      )}
    </>
  );
}

export function DeliveryMark({ state }: Pick<Undelivered, 'state'>): ReactNode {
  return (
    <Badge tone={state === 'failed' ? 'danger' : 'warn'} className="w-fit">
      {t(`backlog.state.${state}`)}
    </Badge>
  );
}

export const Item = memo(function Item(props: Props): ReactNode {
  const { rewind } = props;
  const kept = props.item.kind === 'message' ? props.item.kept : undefined;
  return (
    <article
      data-item={props.item.id}
      data-kept={kept}
      aria-current={props.sought || undefined}
      className={clsx(
        'group/item relative flex flex-col gap-0.5 px-4 py-0.5',
        props.sought ? 'bg-accent-soft pb-2' : kept && 'bg-sunken has-[+article:not([data-kept])]:pb-2.5',
      )}
    >
      <Body {...props} />
      {rewind && (
        <span className="absolute top-1.5 right-2 opacity-0 focus-within:opacity-100 group-hover/item:opacity-100">
          <Button size="sm" icon={Undo2} refusal={rewind.refusal} onClick={() => rewind.to(props.item.id)}>
            {t('rewind.open')}
          </Button>
        </span>
      )}
      {props.mark && <DeliveryMark state={props.mark} />}
    </article>
  );
});
