import * as z from 'zod';
import type { Finding, Fix, Repair } from '../audit/finding';
import type { Text } from '../words';
import { reads, writes } from './operation';
import type { ConfigDiff } from './rules';

/** A repair is named by its finding's `id`: what it touches stays in the main process. */
export type ReportedFinding = Omit<Finding, 'fix'> &
  Readonly<{
    id: string;
    /** How many lines were left off the end of `evidence`. */
    moreEvidence: number;
    fix: Exclude<Fix, Repair> | Readonly<{ kind: 'repair' }>;
  }>;

export type AuditReport = Readonly<{
  findings: readonly ReportedFinding[];
  /** Null where the sessions cannot be listed, as on a newer OpenClaw's home whose gateway is stopped. */
  sessionsChecked: number | null;
  /** False over a socket alone, where no file can be looked at. */
  filesChecked: boolean;
}>;

/** A repair of the config has `files`; any other has `steps`. */
export type RepairPreview = ConfigDiff & Readonly<{ steps: readonly Text[] }>;

const finding = z.object({ id: z.string().max(4096) });

export const healthOperations = {
  'health.audit': reads<AuditReport>()(z.object({})),
  'health.previewRepair': reads<RepairPreview>()(finding),
  'health.repair': writes()(finding.extend({ fingerprint: z.string().max(256) })),
};
