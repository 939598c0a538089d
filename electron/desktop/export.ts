import { join } from 'node:path';
import { app, dialog } from 'electron';
import type { Backend, Input } from '../../shared/api';
import type { ConversationRef } from '../../shared/api/transcript';
import { systemClock } from '../home/clock';
import { replaceFile } from '../store/files';
import type { Desktop } from './desktop';

async function askWhere(desktop: Desktop, stem: string, kind: string, extension: string): Promise<string> {
  const options = {
    defaultPath: join(app.getPath('downloads'), `${stem}.${extension}`),
    filters: [{ name: kind, extensions: [extension] }],
  };
  const parent = desktop.window.current;
  return (await (parent ? dialog.showSaveDialog(parent, options) : dialog.showSaveDialog(options))).filePath;
}

export async function saveUsage(
  desktop: Desktop,
  backend: Backend,
  query: Input<'usage.report'>,
): Promise<string | null> {
  const report = await backend.call('usage.report', query);
  const path = await askWhere(desktop, `usage by ${report.by} ${report.since} to ${report.until}`, 'CSV', 'csv');
  if (!path) return null;
  const { usageCsv } = await import('../usage/csv');
  // Without the mark, Excel reads it in the system's old code page.
  await replaceFile(path, `\ufeff${usageCsv(report, desktop.language)}`);
  return path;
}

/** Asks where to save a conversation, and writes it there. Null if the operator cancelled either. */
export async function saveConversation(
  desktop: Desktop,
  backend: Backend,
  { conversation, title }: Readonly<{ conversation: ConversationRef; title: string }>,
  signal: AbortSignal,
): Promise<string | null> {
  const stem =
    title
      .match(/[\p{L}\p{M}\p{N}]+/gu)
      ?.join(' ')
      .slice(0, 60) ?? 'conversation';
  const path = await askWhere(desktop, stem, 'Markdown', 'md');
  if (!path) return null;

  const { exportConversation } = await import('../archive/export');
  const onProgress = (items: number): void => desktop.window.send({ name: 'desktop.exporting', payload: { items } });
  const request = { conversation, title, path, language: desktop.language, zone: systemClock.zone, signal, onProgress };
  return (await exportConversation(backend, request)) ? path : null;
}
