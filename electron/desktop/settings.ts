import { readFileSync, renameSync } from 'node:fs';
import { writeFileSync } from 'atomically';
import * as z from 'zod';
import { preferencesSchema, secretKind } from '../../shared/api/desktop';
import { bareCause } from '../../shared/causes';
import { type Reason, reason } from '../../shared/words';

const FORMAT_VERSION = 1;

const savedGateway = z.object({
  url: z.string(),
  kind: secretKind,
  secret: z.object({ encrypted: z.boolean(), text: z.string() }).optional(),
});
export type SavedGateway = z.infer<typeof savedGateway>;

const settingsSchema = z.looseObject({
  version: z.literal(FORMAT_VERSION),
  preferences: preferencesSchema.default({
    language: 'system',
    theme: 'system',
    notifications: { reset: true, context: true, delivery: true, longTurn: true },
  }),
  /** Real paths, newest first. The next launch opens the first, unless there is a `lastGateway`. */
  recentHomes: z.array(z.string()).default([]),
  /** The homes on which Serve was left on, by real path. The port is kept for the programs that post to it. */
  servedHomes: z.array(z.object({ dir: z.string(), port: z.int() })).default([]),
  /** Newest first. */
  gateways: z.array(savedGateway).default([]),
  /** The address of the gateway to attach to at the next launch, until a folder is opened. */
  lastGateway: z.string().optional(),
  window: z.object({ x: z.int(), y: z.int(), width: z.int(), height: z.int(), maximized: z.boolean() }).optional(),
});
export type SettingsData = z.infer<typeof settingsSchema>;

/** What the app remembers between launches. It is kept outside every home. */
export class Settings {
  #data: SettingsData = settingsSchema.parse({ version: FORMAT_VERSION });

  /** `onProblem` hears of a file that cannot be read or saved. The app goes on with what it holds in memory. */
  constructor(
    private readonly file: string,
    private readonly onProblem: (problem: Reason) => void,
  ) {
    try {
      this.#data = settingsSchema.parse(JSON.parse(new TextDecoder().decode(readFileSync(file))));
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== 'ENOENT') this.#setAside(error);
    }
  }

  get data(): Readonly<SettingsData> {
    return this.#data;
  }

  update(change: Partial<SettingsData>): void {
    const next = { ...this.#data, ...change };
    if (JSON.stringify(next) === JSON.stringify(this.#data)) return;
    this.#data = next;
    this.#write(() => writeFileSync(this.file, `${JSON.stringify(next, null, 2)}\n`, { mode: 0o600 }));
  }

  #setAside(error: unknown): void {
    const keptAs = `${this.file}.unreadable`;
    const detail = bareCause(error instanceof z.ZodError ? new Error(z.prettifyError(error)) : error);
    this.#write(() => {
      renameSync(this.file, keptAs);
      this.onProblem(reason('desktop.settingsUnreadable', { keptAs, detail }));
    });
  }

  #write(work: () => void): void {
    try {
      work();
    } catch (error) {
      this.onProblem(reason('desktop.settingsUnsaved', { file: this.file, detail: bareCause(error) }));
    }
  }
}
