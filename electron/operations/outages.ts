import { type Outages, outagesOf } from '../../shared/alerts/trouble';
import { failedAmong } from '../gateway/cron-jobs';
import type { OwnHome } from './own-home';

/** Those of our own gateway. Its jobs do not run where OpenClaw has the home. */
export function ownOutages({ home, records, serving, cronFile }: OwnHome): Outages {
  const runsJobs = home.owner.kind === 'none' && !home.absence && home.config.cron?.enabled !== false;
  const failedChannels = serving?.channels.failed() ?? [];
  const failedJobs = runsJobs ? failedAmong(records, cronFile.readOrEmpty().jobs) : [];
  return outagesOf(failedChannels, failedJobs);
}
