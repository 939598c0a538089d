import type { Command } from 'commander';
import type { ReportedFinding } from '../../../shared/api/health';
import { reason, say } from '../../../shared/words';
import { printable, printResult } from '../output';
import { withBackend } from '../run';

type SaidFinding = Record<'checkId' | 'severity' | 'title' | 'detail' | 'remediation', string> & { evidence: string[] };

function inWords({
  checkId,
  severity,
  title,
  detail,
  remediation,
  evidence,
  moreEvidence,
}: ReportedFinding): SaidFinding {
  const more = moreEvidence > 0 ? [reason('audit.moreEvidence', { lines: moreEvidence })] : [];
  return {
    checkId,
    severity,
    title: say(title),
    detail: say(detail),
    remediation: say(remediation),
    evidence: [...evidence, ...more].map((line) => say(line)),
  };
}

function linesOf({ checkId, severity, title, detail, evidence, remediation }: SaidFinding): string[] {
  const body = [detail, ...evidence.map((line) => `- ${line}`), `Fix: ${remediation}`];
  return [`${severity.toUpperCase()}  ${title}  [${checkId}]`, ...body.map((line) => `  ${line}`), ''];
}

export function addSecurity(program: Command): void {
  program
    .command('security')
    .description('check the set-up')
    .command('audit')
    .description('check who shares a context, who may write, file permissions, routes and damage; writes nothing')
    .action((_, command: Command) =>
      withBackend(command, async (backend, { json }) => {
        const report = await backend.call('health.audit', {});
        const findings = report.findings.map(inWords);
        const counted = (severity: string): number => findings.filter((each) => each.severity === severity).length;
        const summary = { critical: counted('critical'), warn: counted('warn'), info: counted('info') };
        const notChecked = [
          ...(report.sessionsChecked === null ? [say(reason('audit.sessionsUnchecked'))] : []),
          ...(report.filesChecked ? [] : [say(reason('audit.filesUnchecked'))]),
        ];
        const total =
          findings.length === 0
            ? 'No findings.'
            : `${summary.critical} critical, ${summary.warn} warn, ${summary.info} info`;
        await printResult(json, { summary, findings, notChecked }, () =>
          [...findings.flatMap(linesOf), total, ...notChecked].map(printable),
        );
      }),
    );
}
