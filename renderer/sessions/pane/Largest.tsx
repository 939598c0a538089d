import { FileText, FoldVertical, MessageSquare, Undo2, Wrench } from 'lucide-react';
import type { ReactNode } from 'react';
import type { LargeThing } from '../../../shared/context/largest';
import type { SessionView } from '../../../shared/sessions/view';
import { call, formatTokens, refOf, say, t } from '../../app';
import { Button, Card, orNotify, Section, WhenLoaded } from '../../ui';
import { useSessionRefusal } from '../actions/offers';
import { openDialog, showItem } from '../store';
import { useSessionRead } from './use-session-read';

const ICONS = { message: MessageSquare, tool: Wrench, summary: FoldVertical, file: FileText };

function Thing({ session, thing }: Readonly<{ session: SessionView; thing: LargeThing }>): ReactNode {
  const { kind, title, opening, tokens, itemId, rewindTo } = thing;
  const Icon = ICONS[kind];
  const cannotRewind = useSessionRefusal('sessions.rewind', [session]);
  const open = (): unknown =>
    itemId
      ? showItem(session, itemId)
      : orNotify(() => call('desktop.revealWorkspaceFile', { ...refOf(session), name: say(title) }));
  return (
    <li className="flex items-center pr-1.5 hover:bg-hover">
      <button
        type="button"
        onClick={open}
        className="flex min-w-0 flex-1 items-center gap-2.5 py-1.5 pr-1.5 pl-3 text-left -outline-offset-2"
      >
        <Icon className="size-3.5 text-muted" />
        <span className="min-w-0 flex-1 *:block *:excerpt">
          <bdi>{say(title)}</bdi>
          <bdi className="text-muted text-xs">{kind === 'file' ? t('context.workspaceFile') : opening}</bdi>
        </span>
        <span className="shrink-0">~{formatTokens(tokens)}</span>
      </button>
      {rewindTo ? (
        <Button
          size="sm"
          variant="ghost"
          icon={Undo2}
          label={t('rewind.before')}
          refusal={cannotRewind}
          onClick={() => openDialog({ kind: 'rewind', session, itemId: rewindTo })}
        />
      ) : (
        <span className="w-6" />
      )}
    </li>
  );
}

export function Largest({ session }: Readonly<{ session: SessionView }>): ReactNode {
  const things = useSessionRead('sessions.largest', session);
  return (
    <Section
      title={t('context.largest')}
      description={t(things.data?.length === 0 ? 'context.noLargest' : 'context.largestNote')}
    >
      <WhenLoaded load={things}>
        {(listed) =>
          listed.length > 0 && (
            <Card className="overflow-hidden">
              <ul className="divide-y">
                {listed.map((thing) => (
                  <Thing key={thing.itemId ?? say(thing.title)} session={session} thing={thing} />
                ))}
              </ul>
            </Card>
          )
        }
      </WhenLoaded>
    </Section>
  );
}
