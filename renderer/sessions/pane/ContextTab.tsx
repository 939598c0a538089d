import clsx from 'clsx';
import { Shrink } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { type ContextBreakdown, type PromptPart, totalTokensOf } from '../../../shared/context/breakdown';
import { type ContextUsage, isNearLimit } from '../../../shared/context/usage';
import { MINUTE_MS } from '../../../shared/time/units';
import { call, formatNumber, formatTokens, refOf, t, useNow } from '../../app';
import { Badge, Button, ConfirmDialog, notify, Section, type Segment, StackedBar, WhenLoaded } from '../../ui';
import { useSessionRefusal } from '../actions/offers';
import { ContextBar } from '../ContextBar';
import { describePercent } from '../describe';
import { isExpired } from '../filter';
import { Disclosure } from './Disclosure';
import { GrowthChart } from './GrowthChart';
import { Largest } from './Largest';
import type { PaneProps } from './SidePane';

function Compact({ session }: Pick<PaneProps, 'session'>): ReactNode {
  const [asking, setAsking] = useState(false);
  const refusal =
    useSessionRefusal('chat.compact', [session]) ?? (session.context.used === 0 ? t('context.nothingToCompact') : null);
  const compact = async (): Promise<void> => {
    const { tokensBefore, tokensAfter } = await call('chat.compact', refOf(session));
    const known = tokensBefore !== null && tokensAfter !== null;
    const detail = known
      ? t('context.compactedBy', { from: formatTokens(tokensBefore), to: formatTokens(tokensAfter) })
      : undefined;
    notify(t('context.compacted'), { detail });
  };
  return (
    <>
      <Button icon={Shrink} refusal={refusal} onClick={() => setAsking(true)}>
        {t('context.compact')}
      </Button>
      {asking && (
        <ConfirmDialog
          title={t('context.compactTitle')}
          description={t('context.compactDetail')}
          confirmLabel={t('context.compact')}
          onConfirm={compact}
          onClose={() => setAsking(false)}
        />
      )}
    </>
  );
}

function Parts({ title, parts }: Readonly<{ title: string; parts: readonly PromptPart[] }>): ReactNode {
  const list = (): ReactNode => (
    <ul className="flex flex-col gap-1 pl-4.5 text-sm">
      {parts
        .toSorted((a, b) => b.tokens - a.tokens)
        .map(({ name, tokens, truncated }) => (
          <li key={name} className="flex items-center gap-2">
            <span className="excerpt">{name}</span>
            {truncated && <Badge tone="warn">{t('context.truncated')}</Badge>}
            <span className="ml-auto text-muted">~{formatTokens(tokens)}</span>
          </li>
        ))}
    </ul>
  );
  return parts.length > 0 && <Disclosure title={`${title} (${parts.length})`}>{list}</Disclosure>;
}

function segmentsOf({ systemPrompt, files, tools, history }: ContextBreakdown): Segment[] {
  return [
    { label: t('context.systemPrompt'), value: systemPrompt, color: 4 },
    { label: t('context.files'), value: totalTokensOf(files), color: 2 },
    { label: t('context.tools'), value: totalTokensOf(tools), color: 5 },
    { label: t('context.history'), value: history ?? 0, color: 1 },
  ];
}

function whereFrom({ source, stale, used }: ContextUsage): string {
  if (stale) return t('context.stale');
  if (used === 0) return t('context.noTurn');
  return t(source ? `context.source.${source}` : 'context.unknown');
}

function describeFill({ used, window: tokens, windowGuessed }: ContextUsage): string {
  if (windowGuessed)
    return used ? t('context.usedOfUnknown', { used: formatNumber(used) }) : t('context.windowUnknown');
  const window = formatNumber(tokens);
  return used ? t('context.usedOf', { used: formatNumber(used), window }) : t('context.window', { window });
}

const MANY_TURNS = 100;

function describeTurnsLeft(amount: number | null = null): string {
  if (amount === null) return '';
  if (amount === 0) return t('context.noTurnsLeft');
  return amount > MANY_TURNS ? t('context.manyTurnsLeft', { amount: MANY_TURNS }) : t('context.turnsLeft', { amount });
}

export function ContextTab({ session, detail }: PaneProps): ReactNode {
  const { context } = session;
  const expired = isExpired(session, useNow(MINUTE_MS / 4));
  return (
    <div className="flex flex-col gap-6 p-4">
      <div>
        <div className="flex items-center justify-between">
          <span className={clsx('font-semibold text-xl', isNearLimit(context) && 'text-warn')}>
            {describePercent(context)}
          </span>
          <Compact session={session} />
        </div>
        {context.percent !== null && (
          <div className="my-2">
            <ContextBar context={context} />
          </div>
        )}
        <p>{describeFill(context)}</p>
        <p className="mb-2 text-muted text-sm">{whereFrom(context)}</p>
        <p>
          {context.windowGuessed
            ? t('context.guessedWindow', { window: formatNumber(context.window) })
            : t('context.compactsAt', { tokens: formatNumber(context.compactsAt) })}
        </p>
        <p className={isNearLimit(context) && !expired ? 'font-medium text-warn' : 'text-muted'}>
          {expired ? t('life.expired') : describeTurnsLeft(detail.data?.turnsLeft)}
        </p>
      </div>
      <Largest session={session} />
      <WhenLoaded load={detail}>
        {({ breakdown, growth }) => (
          <>
            <Section
              title={t('context.breakdown')}
              description={t(breakdown ? 'context.breakdownNote' : 'context.noBreakdown')}
            >
              {breakdown && (
                <>
                  <StackedBar label={t('context.breakdown')} segments={segmentsOf(breakdown)} format={formatTokens} />
                  {breakdown.files.some(({ truncated }) => truncated) && (
                    <p className="text-sm text-warn">{t('context.filesCut')}</p>
                  )}
                  <Parts title={t('context.files')} parts={breakdown.files} />
                  <Parts title={t('context.tools')} parts={breakdown.tools} />
                </>
              )}
            </Section>
            <Section title={t('context.growth')} description={growth.length === 0 && t('context.noGrowth')}>
              {growth.length > 0 && <GrowthChart points={growth} context={context} />}
            </Section>
          </>
        )}
      </WhenLoaded>
    </div>
  );
}
