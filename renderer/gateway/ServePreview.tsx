import type { ReactNode } from 'react';
import type { CleanupPreview } from '../../shared/api/cleanup';
import type { SetupState } from '../../shared/api/setup';
import { selectItems, tally } from '../../shared/maintenance/items';
import { type Reason, reason } from '../../shared/words';
import { call, formatBytes, navigate, say, t, useRead } from '../app';
import { Banner, Button, ConfirmDialog, Section, WhenLoaded } from '../ui';
import { channelTitle } from './ChannelsSection';
import { NoRows, Row, Rows } from './Rows';
import { Schedule } from './Schedule';
import { HeartbeatSummary } from './SystemSection';

const ITEMS_SHOWN = 5;

function Maintenance({
  preview,
  onlyWarns,
}: Readonly<{ preview: CleanupPreview; onlyWarns: Reason | null }>): ReactNode {
  const items = preview.plans.flatMap((plan) => plan.items);
  const { rows, erased, erasedBytes } = tally(selectItems(items));
  const due = t('gateway.preview.due', { rows, files: erased, size: formatBytes(erasedBytes) });
  return (
    <>
      <Banner
        tone={items.length > 0 && !onlyWarns ? 'warn' : 'neutral'}
        title={items.length > 0 ? due : t('gateway.preview.nothingDue')}
      >
        {onlyWarns ? say(onlyWarns) : t('gateway.preview.enforces')}
      </Banner>
      {preview.problems.map(({ agentId, error }) => (
        <Banner key={agentId} tone="warn">
          {say(error.reason)}
        </Banner>
      ))}
      {items.length > 0 && (
        <Rows>
          {items.slice(0, ITEMS_SHOWN).map((item) => (
            <Row key={item.id} name={say(item.name)}>
              {say(item.reason)}
            </Row>
          ))}
          <li className="flex items-center justify-between px-3 py-1.5 text-muted text-sm">
            <span>{items.length > ITEMS_SHOWN && t('gateway.preview.more', { n: items.length - ITEMS_SHOWN })}</span>
            <Button size="sm" onClick={() => navigate('cleanup')}>
              {t('gateway.preview.openCleanup')}
            </Button>
          </li>
        </Rows>
      )}
    </>
  );
}

export function ServePreview({ setup, onClose }: Readonly<{ setup: SetupState; onClose(): void }>): ReactNode {
  const preview = useRead('cleanup.preview', { allAgents: true });
  const history = useRead('cleanup.history', {});
  const jobs = useRead('cron.list', {}).data?.filter(({ nextRunAt }) => nextRunAt !== null);
  return (
    <ConfirmDialog
      size="md"
      title={t('gateway.preview.title')}
      description={t('gateway.preview.description')}
      confirmLabel={t('gateway.preview.confirm')}
      refusal={preview.loading || history.loading ? reason('ui.loading') : null}
      onConfirm={() => call('serve.set', { on: true })}
      onClose={onClose}
    >
      {setup.channels.length === 0 && <NoRows>{t('gateway.preview.noChannels')}</NoRows>}
      <Rows>
        {setup.channels.map((status) => (
          <Row key={channelTitle(status)} name={channelTitle(status)}>
            {status.reason ? say(status.reason) : t('gateway.preview.connects')}
          </Row>
        ))}
        {jobs?.map(({ id, name, schedule, timeZone }) => (
          <Row key={id} name={t('gateway.preview.job', { name })}>
            <Schedule schedule={schedule} timeZone={timeZone} />
          </Row>
        ))}
        <Row name={t('gateway.heartbeat')}>
          <HeartbeatSummary setup={setup} />
        </Row>
      </Rows>
      <Section title={t('gateway.preview.maintenance')}>
        <WhenLoaded load={preview}>
          {(plan) => (
            <WhenLoaded load={history}>
              {({ onlyWarns }) => <Maintenance preview={plan} onlyWarns={onlyWarns} />}
            </WhenLoaded>
          )}
        </WhenLoaded>
      </Section>
    </ConfirmDialog>
  );
}
