import { word } from './word';

export const processWords = {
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
  'output.notWritten': word<{ detail: string }>(
    (v) => `The output could not be written in full (${v.detail}). Any change that the command made still holds.`,
    (v) => `输出未能完整写入（${v.detail}）。该命令已做的更改仍然有效。`,
  ),
};
