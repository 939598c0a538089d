import { create } from 'zustand';
import type { KnownGateway } from '../../shared/api/desktop';
import { toFailure } from '../../shared/failure';
import { call, showOverlay } from '../app';

/** The gateway that the Connect dialog opens with, because it asks for its secret or for an approval. */
export const useAsking = create<Readonly<{ gateway?: KnownGateway }>>(() => ({}));

/** An unencrypted address was confirmed when it was first used. */
export async function openRemembered(gateway: KnownGateway): Promise<void> {
  try {
    await call('desktop.connect', { url: gateway.url, kind: gateway.kind, allowPlainText: true });
  } catch (error) {
    const { code, reason } = toFailure(error);
    if (code !== 'unauthorized' && reason.code !== 'attach.pairing') throw error;
    useAsking.setState({ gateway });
    showOverlay('connect');
  }
}
