import { DAY_MS, HOUR_MS, MINUTE_MS, SECOND_MS } from '../time/units';
import { type Language, word } from './word';

const AGE_UNITS = [
  { ms: SECOND_MS, from: 0, en: 's', zh: '秒' },
  { ms: MINUTE_MS, from: 2, en: 'min', zh: '分钟' },
  { ms: HOUR_MS, from: 2, en: 'h', zh: '小时' },
  { ms: DAY_MS, from: 3, en: 'd', zh: '天' },
] as const;

function age(ms: number, language: Language): string {
  const unit = AGE_UNITS.findLast((each) => ms >= each.from * each.ms) ?? AGE_UNITS[0];
  return `${Math.floor(ms / unit.ms)} ${unit[language]}`;
}

export const processWords = {
  'peer.older': word<{ pid: number }>(
    (v) => `An older Tidewatch serves this home (process ${v.pid}). Restart it to list the earlier conversations.`,
    (v) => `为此目录提供服务的是较旧的 Tidewatch（进程 ${v.pid}）。请重启它，以列出早先的对话。`,
  ),
  'peer.silent': word<{ pid: number; port: number }>(
    (v) =>
      `The Tidewatch that serves this home (process ${v.pid}) does not answer on port ${v.port}, and may be suspended. Resume it or end it, then try again.`,
    (v) =>
      `为此目录提供服务的 Tidewatch（进程 ${v.pid}）在端口 ${v.port} 上没有响应，可能已被挂起。请恢复或结束该进程后重试。`,
  ),
  'peer.fellSilent': word<{ pid: number }>(
    (v) =>
      `The Tidewatch that serves this home (process ${v.pid}) took the request and then stopped answering. It may be suspended, and may still finish the work when it resumes.`,
    (v) =>
      `为此目录提供服务的 Tidewatch（进程 ${v.pid}）收到请求后不再响应。它可能已被挂起，恢复后仍可能完成这项操作。`,
  ),
  'lock.heldBy': word<{ pid: number; ms: number }>(
    (v) => `held by process ${v.pid}, which took it ${age(v.ms, 'en')} ago`,
    (v) => `已被进程 ${v.pid} 占用 ${age(v.ms, 'zh')}`,
  ),
  'lock.heldByUnknown': word<{ ms: number }>(
    (v) => `held by an unnamed process, which took it ${age(v.ms, 'en')} ago`,
    (v) => `已被一个未指明的进程占用 ${age(v.ms, 'zh')}`,
  ),
  'output.notWritten': word<{ detail: string }>(
    (v) => `The output could not be written in full (${v.detail}). Any change that the command made still holds.`,
    (v) => `输出未能完整写入（${v.detail}）。该命令已做的更改仍然有效。`,
  ),
};
