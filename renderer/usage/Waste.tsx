import { TriangleAlert } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { Output } from '../../shared/api';
import type { WasteFinding } from '../../shared/api/usage';
import { sentences } from '../../shared/words';
import { type Loaded, navigate, say, t, useHome } from '../app';
import { Button, Card, Section, WhenLoaded } from '../ui';
import { FixDialog, fixLabel } from './FixDialog';
import { useUsageView } from './state';

const NEEDS = { heartbeat: 'rules.save', pause: 'cron.pause', reset: 'sessions.reset', budget: '' } as const;

function Finding({ finding, onFix }: Readonly<{ finding: WasteFinding; onFix: () => void }>): ReactNode {
  const { title, evidence, projection, remedy, fix, turns } = finding;
  const { refusals } = useHome();
  return (
    <Card role="article" aria-label={say(title)} className="wrap-anywhere">
      <div className="flex flex-col gap-1 p-3">
        <h3 className="flex gap-2 font-semibold">
          <TriangleAlert className="mt-0.5 text-warn" />
          {say(title)}
        </h3>
        <p className="text-muted text-sm">{say(sentences(evidence))}</p>
        <p>{say(projection)}</p>
      </div>
      <div className="flex flex-wrap items-center gap-2 border-t px-3 py-2">
        <p className="min-w-0 grow basis-72 text-sm">{say(remedy)}</p>
        <Button
          refusal={refusals['usage.turns']}
          onClick={() => useUsageView.setState({ drill: { what: say(title), query: turns } })}
        >
          {t('waste.turns')}
        </Button>
        {fix && (
          <Button
            variant="primary"
            refusal={refusals[NEEDS[fix.kind]]}
            onClick={() =>
              fix.kind === 'reset' ? navigate('sessions', { handle: fix.handle, action: 'reset' }) : onFix()
            }
          >
            {fixLabel(fix)}…
          </Button>
        )}
      </div>
    </Card>
  );
}

export function Waste({
  waste,
  className,
}: Readonly<{ waste: Loaded<Output<'usage.waste'>>; className?: string }>): ReactNode {
  const [fixing, setFixing] = useState<WasteFinding>();
  return (
    <Section title={t('waste.title')} className={className}>
      <WhenLoaded load={waste}>
        {({ findings, unchecked }) => (
          <>
            {findings.map((finding) => (
              <Finding key={finding.id} finding={finding} onFix={() => setFixing(finding)} />
            ))}
            {(unchecked || findings.length === 0) && (
              <p className="text-muted text-sm">{unchecked ? say(unchecked) : t('waste.none')}</p>
            )}
          </>
        )}
      </WhenLoaded>
      {fixing?.fix && (
        <FixDialog finding={fixing} fix={fixing.fix} onFixed={waste.reload} onClose={() => setFixing(undefined)} />
      )}
    </Section>
  );
}
