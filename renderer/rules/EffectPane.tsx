import { Eye, PencilLine } from 'lucide-react';
import type { ReactNode } from 'react';
import type { DraftPreview } from '../../shared/draft/preview';
import { type Loaded, say, t, useHome } from '../app';
import { Banner, EmptyState, WhenLoaded } from '../ui';
import { Effects, hasEffect } from './Effects';

type Props = Readonly<{ preview: Loaded<DraftPreview>; changed: boolean; valid: boolean }>;

function Mistakes({ findings }: Readonly<{ findings: DraftPreview['mistakes'] }>): ReactNode {
  if (findings.length === 0) return null;
  return (
    <div className="flex flex-col gap-2 p-3 text-sm">
      {findings.map(({ checkId, subject, severity, title, detail, evidence: [first] }) => (
        <Banner key={checkId + subject} tone={severity === 'info' ? 'neutral' : 'warn'} title={say(title)}>
          {say(detail)}
          {first && <span className="block text-muted">{say(first)}</span>}
        </Banner>
      ))}
    </div>
  );
}

function Content({ preview, changed, valid }: Props): ReactNode {
  const { sessionsKnown, modeReason } = useHome();
  if (!valid) return <EmptyState icon={PencilLine} title={t('rules.invalid')} />;
  if (!sessionsKnown) {
    return (
      <EmptyState icon={Eye} title={t('rules.effect.unknown')}>
        {modeReason && say(modeReason)}
      </EmptyState>
    );
  }
  if (!changed) {
    return (
      <EmptyState icon={Eye} title={t('rules.effect.idle')}>
        {t('rules.effect.idle.about')}
      </EmptyState>
    );
  }
  return (
    <WhenLoaded load={preview}>
      {(data) => (
        <div className="divide-y">
          {!hasEffect(data) && (
            <p className="px-4 py-3 text-muted">{t('rules.effect.none', { sessions: data.sessions })}</p>
          )}
          <Mistakes findings={data.mistakes.filter(({ severity }) => severity !== 'info')} />
          <Effects preview={data} />
          <Mistakes findings={data.mistakes.filter(({ severity }) => severity === 'info')} />
        </div>
      )}
    </WhenLoaded>
  );
}

export function EffectPane(props: Props): ReactNode {
  return (
    <aside
      aria-label={t('rules.effect')}
      aria-busy={props.preview.loading}
      className="flex w-[40%] max-w-120 shrink-0 flex-col border-l bg-sunken"
    >
      <h2 className="flex h-9 shrink-0 items-center border-b px-4 font-medium text-muted text-sm">
        {t('rules.effect')}
      </h2>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it */}
      <div tabIndex={0} className="flex min-h-0 flex-1 flex-col overflow-y-auto -outline-offset-2">
        <Content {...props} />
      </div>
    </aside>
  );
}
