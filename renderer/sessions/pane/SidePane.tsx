import { Cpu, Ellipsis, MousePointerClick } from 'lucide-react';
import { type ReactNode, useDeferredValue } from 'react';
import { troubleOf } from '../../../shared/alerts/trouble';
import type { SessionDetail } from '../../../shared/api/sessions';
import { sessionHandle } from '../../../shared/sessions/row';
import type { SessionView } from '../../../shared/sessions/view';
import { type Loaded, navigate, refOf, say, t, useHome, useRead, useSession, useSessions } from '../../app';
import { commandKey } from '../../shell/keys';
import { Banner, Button, EmptyState, Menu, Tabs } from '../../ui';
import { ElsewhereButtons } from '../actions/ElsewhereButtons';
import { KeepButton } from '../actions/KeepButton';
import { RowItems } from '../actions/menus';
import { MAIN_ACTIONS, useMainRefusals, useSessionRefusal } from '../actions/offers';
import { describeChat } from '../describe';
import { RunningBar } from '../Running';
import { SessionIcon } from '../SessionIcon';
import { SessionName } from '../SessionName';
import { openDialog, type PaneTab, useLayout, useView } from '../store';
import { ContextTab } from './ContextTab';
import { ConversationTab } from './ConversationTab';
import { LifecycleTab } from './LifecycleTab';
import { useSessionRead } from './use-session-read';

const TABS: readonly PaneTab[] = ['conversation', 'context', 'lifecycle'];

export type PaneProps = Readonly<{ session: SessionView; detail: Loaded<SessionDetail> }>;

function Actions({ session, detail }: PaneProps): ReactNode {
  const refusals = useMainRefusals(session, detail.data);
  return (
    <div className="@container flex shrink-0 gap-1.5 px-4 pt-0.5 pb-2">
      {MAIN_ACTIONS.map(({ kind, icon, key }) => (
        <Button
          key={kind}
          icon={icon}
          refusal={refusals[kind]}
          label={`${t(`shortcut.${kind}`)} (${commandKey(key)})`}
          onClick={() => openDialog({ kind, session })}
        >
          {t(`sessions.${kind}`)}
        </Button>
      ))}
      <Button
        icon={Cpu}
        label={t('choice.open')}
        refusal={useSessionRefusal('sessions.setModel', [session])}
        onClick={() => openDialog({ kind: 'model', session })}
      >
        <span className="@max-[20.5rem]:sr-only">{t('sessions.column.model')}</span>
      </Button>
    </div>
  );
}

function Trouble({ session }: Pick<PaneProps, 'session'>): ReactNode {
  const trouble = troubleOf(session, useHome());
  return (
    trouble && (
      <Banner tone="danger" className="mx-4 mb-2 text-sm">
        <p title={say(trouble)} className="line-clamp-3">
          {say(trouble)}
        </p>
      </Banner>
    )
  );
}

function Stranded({ session }: Pick<PaneProps, 'session'>): ReactNode {
  const instead = useRead('sessions.reach', refOf(session)).data?.instead ?? [];
  const byHandle = useSessions();
  return (
    <Banner tone="warn" className="mx-4 mb-2 text-sm">
      {t('next.stranded')}
      <ElsewhereButtons
        sessions={instead.filter((other) => byHandle?.has(sessionHandle(other)))}
        label={(name) => t('next.goTo', { name })}
        onChoose={(other) => navigate('sessions', { handle: sessionHandle(other) })}
      />
    </Banner>
  );
}

function SessionPane({ session }: Pick<PaneProps, 'session'>): ReactNode {
  const tab = useLayout((layout) => layout.tab);
  const detail = useSessionRead('sessions.detail', session);

  return (
    <section aria-label={t('sessions.pane')} className="flex min-h-0 flex-1 flex-col">
      <div className="flex h-13 shrink-0 items-center gap-2.5 px-4">
        <SessionIcon session={session} className="size-8" />
        <div className="min-w-0 flex-1">
          <h2 className="text-lg/5 *:font-semibold">
            <SessionName name={session.name} />
          </h2>
          <p className="excerpt text-muted text-xs">
            {[describeChat(session), session.model].filter(Boolean).join(' · ')}
          </p>
        </div>
        {!session.automated && <KeepButton session={session} variant="ghost" className="-mr-2" />}
        <Menu trigger={<Button variant="ghost" icon={Ellipsis} label={t('sessions.more')} className="-mr-1.5" />}>
          <RowItems sessions={[session]} />
        </Menu>
      </div>
      <Actions session={session} detail={detail} />
      {session.busy ? <RunningBar session={session} /> : <Trouble session={session} />}
      {session.stranded && <Stranded session={session} />}
      <Tabs
        label={t('sessions.pane')}
        value={tab}
        tabs={TABS.map((value) => ({ value, label: t(`sessions.tab.${value}`) }))}
        onChange={(next) => {
          useView.setState({ sought: null });
          useLayout.setState({ tab: next });
        }}
      >
        {tab === 'conversation' && <ConversationTab session={session} />}
        {tab === 'context' && <ContextTab session={session} detail={detail} />}
        {tab === 'lifecycle' && <LifecycleTab session={session} detail={detail} />}
      </Tabs>
    </section>
  );
}

export default function SidePane(): ReactNode {
  // The table answers a key at once; the pane follows.
  const active = useDeferredValue(useView((view) => view.active));
  const session = useSession(active);
  if (session) return <SessionPane key={session.handle} session={session} />;
  return (
    <EmptyState icon={MousePointerClick} title={t('sessions.choose')}>
      {t('sessions.chooseDetail')}
    </EmptyState>
  );
}
