import { join } from 'node:path';
import { onTestFinished } from 'vitest';
import type { Backend } from '../../../shared/api';
import { openGateway } from '../../backend/attached';
import { tempHome } from '../../testing/open-home';
import { ActingGateway } from './acting-gateway';
import { ANA } from './cast';
import { RECORDED_TOKEN } from './recording';

type Attached = Readonly<{ gateway: ActingGateway; notesFile: string; open(): Promise<Backend> }>;

/** A gateway where Ana has said this, and the way to attach to it, each time with the same notes. */
export async function gatewayWhere(...texts: string[]): Promise<Attached> {
  const gateway = await new ActingGateway().start();
  onTestFinished(() => gateway.stop());
  gateway.converse(ANA, ...texts);
  const { dir: dataDir } = tempHome();
  const open = async (): Promise<Backend> => {
    const backend = await openGateway({ url: gateway.url, token: RECORDED_TOKEN, dataDir });
    onTestFinished(() => backend.close());
    return backend;
  };
  return { gateway, notesFile: join(dataDir, 'attached.json'), open };
}
