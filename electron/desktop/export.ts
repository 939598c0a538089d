import { join } from 'node:path';
import { app, dialog } from 'electron';
import type { Backend } from '../../shared/api';
import type { ConversationRef } from '../../shared/api/transcript';
import { systemClock } from '../home/clock';
import type { Desktop } from './desktop';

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
  const options = {
    defaultPath: join(app.getPath('downloads'), `${stem}.md`),
    filters: [{ name: 'Markdown', extensions: ['md'] }],
  };
  const parent = desktop.window.current;
  const { filePath: path } = await (parent ? dialog.showSaveDialog(parent, options) : dialog.showSaveDialog(options));
  if (!path) return null;

  const { exportConversation } = await import('../archive/export');
  const onProgress = (items: number): void => desktop.window.send({ name: 'desktop.exporting', payload: { items } });
  const request = { conversation, title, path, language: desktop.language, zone: systemClock.zone, signal, onProgress };
  return (await exportConversation(backend, request)) ? path : null;
}
