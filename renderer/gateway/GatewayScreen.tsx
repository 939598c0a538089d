import { RadioTower } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { SetupState } from '../../shared/api/setup';
import { reason } from '../../shared/words';
import { say, t, useHome, useIntent, useRead, useRefusal } from '../app';
import { EmptyState, ScreenBody, ScreenHeader, WhenLoaded } from '../ui';
import { ActivityFeed } from './ActivityFeed';
import { ChannelsSection } from './ChannelsSection';
import { CronSection } from './CronSection';
import { LanguageSection, OpenClawLanguageNote } from './LanguageSection';
import { ModelsSection } from './ModelsSection';
import { OpenClawSections } from './OpenClawSections';
import { ServeCard } from './ServeCard';
import { StrangersSection } from './StrangersSection';
import { type SystemForm, SystemSection } from './SystemSection';

function Sections({ setup }: Readonly<{ setup: SetupState }>): ReactNode {
  const [editing, setEditing] = useState<SystemForm>();
  useIntent('gateway', ({ section, edit }) => {
    document.getElementById(`gateway-${section}`)?.scrollIntoView();
    setEditing(edit);
  });
  return (
    <ScreenBody>
      <ServeCard setup={setup} />
      {setup.strangers.length > 0 && <StrangersSection strangers={setup.strangers} />}
      <ModelsSection setup={setup} />
      <ChannelsSection setup={setup} />
      <LanguageSection />
      <CronSection setup={setup} />
      <SystemSection setup={setup} editing={editing} setEditing={setEditing} />
    </ScreenBody>
  );
}

export default function GatewayScreen(): ReactNode {
  const { serving, generation } = useHome();
  // Our gateway never serves a database, and OpenClaw keeps its jobs where only it can list them.
  const onlyOpenClaw = generation === 'sqlite';
  const refusal = useRefusal('setup.state') ?? (onlyOpenClaw ? reason('attach.no.ownGateway') : null);
  const setup = useRead('setup.state', refusal ? null : {});
  const isOpenClaws = useRefusal('home.services') === null;
  return (
    <>
      <ScreenHeader
        title={t('screen.gateway')}
        summary={t(isOpenClaws || onlyOpenClaw ? 'openclaw.summary' : 'gateway.summary')}
      />
      {isOpenClaws ? (
        <>
          <OpenClawSections />
          <OpenClawLanguageNote />
        </>
      ) : refusal ? (
        <EmptyState icon={RadioTower} title={t('gateway.unavailable')}>
          {say(refusal)}
          {onlyOpenClaw && <p className="mt-2">{t('openclaw.listedWhenAttached')}</p>}
        </EmptyState>
      ) : (
        <div className="flex min-h-0 flex-1">
          <div className="flex min-w-0 flex-1 flex-col">
            {setup.error && serving && (
              <div className="p-5">
                <ServeCard />
              </div>
            )}
            <WhenLoaded load={setup}>{(data) => <Sections setup={data} />}</WhenLoaded>
          </div>
          <ActivityFeed />
        </div>
      )}
    </>
  );
}
