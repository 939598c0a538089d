import { type ReactNode, useState } from 'react';
import { call, language, t, useRefusal } from '../app';
import { Button, ConfirmDialog, Field, Input } from '../ui';
import { useLayout, useView } from './store';

function FirstMessage({ onClose }: Readonly<{ onClose: () => void }>): ReactNode {
  const [text, setText] = useState('');
  const send = async (): Promise<void> => {
    const { handle } = await call('chat.post', { key: 'main', text, language: language() });
    useView.setState({ active: handle });
    useLayout.setState({ paneOpen: true, tab: 'conversation' });
  };
  return (
    <ConfirmDialog
      title={t('sessions.firstTitle')}
      description={t('sessions.firstDetail')}
      confirmLabel={t('composer.send')}
      refusal={text.trim() ? null : t('composer.empty')}
      onConfirm={send}
      onClose={onClose}
    >
      <Field label={t('composer.label')}>
        <Input value={text} onChange={(event) => setText(event.target.value)} />
      </Field>
    </ConfirmDialog>
  );
}

/** The way to a first conversation, for as long as nobody has written. */
export function WriteFirst({ size }: Readonly<{ size?: 'sm' }>): ReactNode {
  const [writing, setWriting] = useState(false);
  return (
    <>
      <Button size={size} refusal={useRefusal('chat.post')} onClick={() => setWriting(true)}>
        {t('sessions.writeFirst')}
      </Button>
      {writing && <FirstMessage onClose={() => setWriting(false)} />}
    </>
  );
}
