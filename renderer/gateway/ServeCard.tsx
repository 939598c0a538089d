import { Copy } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { SetupState } from '../../shared/api/setup';
import { call, say, t, useAction, useHome, useRefusal } from '../app';
import { Banner, Button, Card, notify, orNotify, StatusDot, Switch } from '../ui';
import { ServePreview } from './ServePreview';

function Copyable({ label, action, text }: Readonly<{ label: string; action: string; text: string }>): ReactNode {
  async function copy(): Promise<void> {
    await call('desktop.copyText', { text });
    notify(t('ui.copied'));
  }
  return (
    <div className="flex items-center gap-2 text-sm">
      <span className="w-10 shrink-0 text-muted">{label}</span>
      <code className="truncate font-mono text-xs" title={text}>
        {text}
      </code>
      <Button variant="ghost" size="sm" icon={Copy} label={action} onClick={() => orNotify(copy)} />
    </div>
  );
}

/** With no `setup`, as when the config is broken, it can still turn serving off. */
export function ServeCard({ setup }: Readonly<{ setup?: SetupState }>): ReactNode {
  const { serving, mode } = useHome();
  const refused = useRefusal('serve.set');
  // Stopping writes nothing of the operator's, so a broken config does not prevent it.
  const refusal = serving && mode !== 'served' ? null : refused;
  const [previewing, setPreviewing] = useState(false);
  const { run, busy, error } = useAction((on: boolean) => call('serve.set', { on }));
  const heading = mode === 'served' ? 'gateway.servedElsewhere' : serving ? 'gateway.serving' : 'gateway.notServing';

  function toggle(on: boolean): void {
    if (on && !setup?.createdByUs) setPreviewing(true);
    else if (!busy) void run(on);
  }

  return (
    <Card className="flex flex-col gap-1.5 p-3">
      <div className="flex items-center gap-2">
        <StatusDot tone={serving ? 'accent' : 'neutral'} pulse={busy} />
        <h2 className="flex-1 font-semibold">{t(heading)}</h2>
        <Switch label={t('gateway.serve')} checked={serving !== null} refusal={refusal} onChange={toggle} />
      </div>
      {serving ? (
        <div>
          <Copyable
            label={t('gateway.api')}
            action={t('gateway.copyAddress')}
            text={`http://127.0.0.1:${serving.port}`}
          />
          {setup && (
            <Copyable
              label={t('gateway.tokenIn')}
              action={t('gateway.copyTokenPlace')}
              text={setup.tokenFile ?? '$TIDEWATCH_TOKEN'}
            />
          )}
        </div>
      ) : (
        <p className="text-muted text-sm">{refusal ? say(refusal) : t('gateway.notServing.detail')}</p>
      )}
      {error && <Banner tone="danger">{say(error.reason)}</Banner>}
      {previewing && setup && <ServePreview setup={setup} onClose={() => setPreviewing(false)} />}
    </Card>
  );
}
