import { Copy, Server, X } from 'lucide-react';
import { type ReactNode, useEffect, useState } from 'react';
import type { KnownGateway, SecretKind } from '../../shared/api/desktop';
import { parseGatewayAddress, plainTextWarning } from '../../shared/attach/address';
import { call, say, t, useAction, useRead } from '../app';
import { Banner, Button, Checkbox, Code, Dialog, Field, Input, orNotify, Segmented } from '../ui';
import { useAsking } from './remembered';

const ASK_AGAIN_MS = 3000;

function addressOf(typed: string): string | undefined {
  try {
    return parseGatewayAddress(typed).url;
  } catch {
    // Half typed. Connecting says what is wrong with it.
    return undefined;
  }
}

function Pairing({ requestId }: Readonly<{ requestId: string }>): ReactNode {
  const text = `openclaw devices approve ${requestId}`;
  return (
    <Banner tone="accent" title={t('connect.pairingTitle')}>
      {t('connect.pairing')}
      <div className="mt-1.5 flex items-center justify-between gap-2">
        <Code>{text}</Code>
        <Button
          size="sm"
          icon={Copy}
          label={t('ui.copy')}
          onClick={() => orNotify(() => call('desktop.copyText', { text }))}
        />
      </div>
    </Banner>
  );
}

type RecentProps = Readonly<{
  gateways: readonly KnownGateway[];
  onChoose(gateway: KnownGateway): void;
  onForgotten(): void;
}>;

function Recent({ gateways, onChoose, onForgotten }: RecentProps): ReactNode {
  return (
    <ul aria-label={t('connect.recent')} className="flex flex-wrap gap-1.5 empty:hidden">
      {gateways.map((gateway) => (
        <li key={gateway.url} className="flex min-w-0 rounded-md border">
          <Button variant="ghost" size="sm" icon={Server} className="min-w-0 shrink!" onClick={() => onChoose(gateway)}>
            <span className="excerpt">{gateway.url}</span>
          </Button>
          <Button
            variant="ghost"
            size="sm"
            icon={X}
            label={t('connect.forget', gateway)}
            onClick={() => orNotify(() => call('desktop.forgetGateway', { url: gateway.url }).then(onForgotten))}
          />
        </li>
      ))}
    </ul>
  );
}

export function ConnectDialog({ onClose }: Readonly<{ onClose: () => void }>): ReactNode {
  const known = useRead('desktop.gateways', {});
  const [asking] = useState(useAsking.getState().gateway);
  useEffect(() => useAsking.setState({ gateway: undefined }), []);
  const [url, setUrl] = useState(asking?.url ?? '');
  const [kind, setKind] = useState<SecretKind>(asking?.kind ?? 'token');
  const [secret, setSecret] = useState('');
  const [remembering, setRemembering] = useState<boolean>();
  const [trustedAddress, setTrustedAddress] = useState(asking?.url);
  // What the gateway was last asked with. Asking again must never send the secret to an address that is half typed.
  const [tried, setTried] = useState<{ form: string; requestId?: string }>();

  const address = addressOf(url);
  const warning = address ? plainTextWarning(address) : null;
  const allowPlainText = address !== undefined && address === trustedAddress;
  const saved = known.data?.gateways.find((each) => each.url === address)?.hasSecret;
  const protectsSecrets = known.data?.protectsSecrets ?? false;
  const remember = remembering ?? (saved || protectsSecrets);
  const request = { url, kind, secret: kind === 'token' ? secret.trim() : secret, remember, allowPlainText };
  const form = JSON.stringify([url, kind, secret, allowPlainText]);
  const requestId = tried?.form === form ? tried.requestId : undefined;

  const { run, busy, error } = useAction(() =>
    call('desktop.connect', request).then(onClose, (failure) => {
      const pending = failure.reason?.code === 'attach.pairing';
      setTried({ form, requestId: pending ? String(failure.reason.values.requestId) : undefined });
      if (!pending) throw failure;
    }),
  );
  useEffect(() => {
    if (!requestId || busy) return;
    const timer = setTimeout(run, ASK_AGAIN_MS);
    return () => clearTimeout(timer);
  });

  const footer = (
    <>
      <Button onClick={onClose}>{t('ui.cancel')}</Button>
      <Button type="submit" variant="primary" busy={busy || !!requestId} refusal={allowPlainText ? null : warning}>
        {t('connect.submit')}
      </Button>
    </>
  );
  return (
    <Dialog
      size="md"
      title={t('connect.title')}
      description={t('connect.description')}
      onClose={onClose}
      onSubmit={run}
      footer={footer}
    >
      {requestId && <Pairing requestId={requestId} />}
      {error && tried?.form === form && <Banner tone="danger">{say(error.reason)}</Banner>}
      <Field label={t('connect.address')} hint={t('connect.addressHint')}>
        <Input value={url} placeholder="wss://gateway.example" onChange={(event) => setUrl(event.target.value)} />
      </Field>
      <Recent
        gateways={known.data?.gateways ?? []}
        onChoose={(gateway) => {
          setUrl(gateway.url);
          setKind(gateway.kind);
          setSecret('');
        }}
        onForgotten={known.reload}
      />
      {warning && (
        <Banner tone="warn">
          <p className="mb-1.5">{say(warning)}</p>
          <Checkbox
            label={t('connect.allowPlainText')}
            checked={allowPlainText}
            onChange={(checked) => setTrustedAddress(checked ? address : undefined)}
          />
        </Banner>
      )}
      <Field label={t(`connect.${kind}`)} hint={saved ? t('connect.secretSaved') : t('connect.secretHint', { kind })}>
        <div className="flex gap-2">
          <Input
            type="password"
            autoFocus={asking !== undefined}
            className="flex-1"
            value={secret}
            onChange={(event) => setSecret(event.target.value)}
          />
          <Segmented
            label={t('connect.kind')}
            value={kind}
            options={[
              { value: 'token', label: t('connect.token') },
              { value: 'password', label: t('connect.password') },
            ]}
            onChange={setKind}
          />
        </div>
      </Field>
      <Checkbox
        label={t('connect.remember')}
        hint={t(protectsSecrets ? 'connect.protected' : 'connect.unprotected')}
        checked={remember}
        onChange={setRemembering}
      />
    </Dialog>
  );
}
