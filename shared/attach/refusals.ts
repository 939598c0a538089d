import type { OperationName } from '../api';
import { own } from '../values';
import { type Reason, reason } from '../words';
import type { GatewayCall, SourceRead } from './capabilities';

const REFUSALS: Readonly<Partial<Record<Exclude<OperationName, SourceRead | GatewayCall>, Reason>>> = {
  'sessions.dock': reason('attach.no.dock'),
  'sessions.keep': reason('attach.no.keep'),
  'sessions.reroute': reason('attach.no.reroute'),
  'archive.targets': reason('attach.no.rowless'),
  'archive.previewRecovery': reason('attach.no.files'),
  'archive.recover': reason('attach.no.files'),
  'archive.setStoreAside': reason('attach.no.files'),
  'cleanup.tick': reason('attach.no.ticks'),
  'cleanup.finish': reason('attach.no.undo'),
  'cleanup.stop': reason('attach.no.undo'),
  'cleanup.emptyTrash': reason('attach.no.undo'),
  'health.previewRepair': reason('attach.no.files'),
  'health.repair': reason('attach.no.files'),
  'home.confirmStore': reason('attach.no.files'),
};

/** Why starting OpenClaw would not help with this operation, where that has a reason of its own. */
export function whyNotThroughOpenClaw(name: string): Reason | undefined {
  return own<Reason | undefined>(REFUSALS, name);
}
