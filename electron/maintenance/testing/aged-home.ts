import { readFileSync, statSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import { fileStamp } from '../../../shared/sessions/file-names';
import { DAY_MS } from '../../../shared/time/units';
import { type TempHome, transcriptText } from '../../testing/temp-home';

/** Fills the main agent's folder with sessions and files of chosen ages. */
export class AgedHome {
  private readonly rows: Record<string, unknown> = {};

  constructor(
    readonly files: TempHome,
    private readonly nowMs: number,
  ) {}

  ago(days: number): number {
    return this.nowMs - days * DAY_MS;
  }

  archive(id: string, kind: string, days: number): string {
    return `${id}.jsonl.${kind}.${fileStamp(this.ago(days))}`;
  }

  file(name: string, days: number, text = `the bytes of ${name}`): this {
    const at = new Date(this.ago(days));
    utimesSync(this.files.writeTranscript(name, text), at, at);
    return this;
  }

  chat(name: string, days: number, words = `hello from ${name}`): this {
    return this.file(name, days, transcriptText(name.split('.')[0] ?? '', this.ago(days), [words, 'Noted.']));
  }

  row(rest: string, sessionId: string, days: number, fields: object = {}): this {
    this.rows[`agent:main:${rest}`] = { sessionId, updatedAt: this.ago(days), ...fields };
    return this;
  }

  session(rest: string, sessionId: string, days: number, fields: object = {}): this {
    return this.row(rest, sessionId, days, fields).chat(`${sessionId}.jsonl`, days);
  }

  /** Writes the store, as Tidewatch and OpenClaw lay it out. */
  save(): TempHome {
    this.files.writeTranscript('sessions.json', JSON.stringify(this.rows, null, 2));
    return this.files;
  }
}

/** Every file beside the store, with its bytes and, but for the store itself, its time. */
export function folderState(files: Pick<TempHome, 'fileNames' | 'sessionsDir'>): Record<string, string> {
  return Object.fromEntries(
    files.fileNames().map((name) => {
      const path = join(files.sessionsDir(), name);
      return [name, `${name === 'sessions.json' ? '' : statSync(path).mtimeMs} ${readFileSync(path, 'latin1')}`];
    }),
  );
}

export function withoutStamps(names: readonly string[]): string[] {
  return names
    .filter((name) => name !== 'sessions.json')
    .map((name) => name.replace(/\d{4}-\d\d-\d\dT[\d.-]+Z$/, '<TS>'))
    .sort();
}
