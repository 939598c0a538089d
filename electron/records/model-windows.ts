import * as z from 'zod';
import type { ModelChoice } from '../../shared/config/models';
import { providerSettings } from '../../shared/config/providers';
import type { Config } from '../../shared/config/schema';
import type { ToldWindows } from '../../shared/context/window';
import { shownAddress } from '../../shared/setup/forms';
import { leastOf, own } from '../../shared/values';
import type { Home } from '../home/home';
import { OwnFile } from '../home/own-file';

const tokens = z.number().positive().optional();
/** `listed` is what the server says when asked, and `refusedAt` what it named in refusing a prompt. */
const noteSchema = z.object({ basis: z.string(), listed: tokens, refusedAt: tokens });
const fileSchema = z.object({ models: z.record(z.string(), noteSchema).default({}) });

type Note = z.infer<typeof noteSchema>;

/** A note lapses when the operator gives the model another address or window. */
function basisOf(config: Config, { provider, contextWindow }: ModelChoice): string {
  return `${shownAddress(providerSettings(config, provider)?.baseUrl)} ${contextWindow}`;
}

/** What models' servers have said of their windows, so that a bar is right before a chat's next turn too. */
export class ModelWindows {
  private readonly file: OwnFile<z.infer<typeof fileSchema>>;
  private notes?: Readonly<Record<string, Note>>;

  constructor(
    private readonly home: Home,
    private readonly onChange: () => void,
  ) {
    this.file = new OwnFile(home.dir, 'model-windows.json', fileSchema);
    // Another Tidewatch may have served meanwhile.
    home.stateChanged.listen(() => {
      this.notes = undefined;
    });
  }

  readonly of: ToldWindows = (model) => {
    const { listed, refusedAt } = this.noteOn(model) ?? {};
    return leastOf(listed, refusedAt);
  };

  /** A server that lists a new figure has been set up anew, and what it once refused no longer counts. */
  async listed(model: ModelChoice, listed: number | undefined): Promise<void> {
    if (listed !== undefined && listed !== this.noteOn(model)?.listed) await this.save(model, { listed });
  }

  async refused(model: ModelChoice, refusedAt: number): Promise<void> {
    if (refusedAt !== this.of(model)) await this.save(model, { ...this.noteOn(model), refusedAt });
  }

  /** A longer prompt than it once refused shows that it has been given more room. */
  async answered(model: ModelChoice, promptTokens: number): Promise<void> {
    const { listed, refusedAt = promptTokens } = this.noteOn(model) ?? {};
    if (promptTokens > refusedAt) await this.save(model, { listed });
  }

  async forget(model: ModelChoice): Promise<void> {
    if (this.noteOn(model)) await this.save(model, {});
  }

  private noteOn(model: ModelChoice): Note | undefined {
    this.notes ??= this.file.readOrEmpty(this.home.report).models;
    const note = own(this.notes, model.ref);
    return note && note.basis === basisOf(this.home.soundConfig, model) ? note : undefined;
  }

  /** A note that cannot be written holds for now, and costs no turn. */
  private async save(model: ModelChoice, figures: Omit<Note, 'basis'>): Promise<void> {
    const { home, file } = this;
    const note = { [model.ref]: { ...figures, basis: basisOf(home.soundConfig, model) } };
    await home
      .write((tx) => file.update(tx, ({ models }) => ({ models: { ...models, ...note } })), {
        despiteConfig: true,
        only: file.path,
      })
      .catch(() => {});
    this.notes = { ...(this.notes ?? file.readOrEmpty().models), ...note };
    this.onChange();
    home.emit('setup.changed', null);
  }
}
