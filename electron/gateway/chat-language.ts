import * as z from 'zod';
import { languageSchema } from '../../shared/api/operation';
import type { Language } from '../../shared/words';
import type { Home } from '../home/home';
import { OwnFile } from '../home/own-file';
import { Signal } from '../home/signal';

const chatSchema = z.object({ language: languageSchema.default('en') });

/** The language of what the gateway itself says on channels. */
export class ChatLanguage {
  readonly changed = new Signal();
  private readonly file: OwnFile<z.infer<typeof chatSchema>>;

  constructor(private readonly home: Home) {
    this.file = new OwnFile(home.dir, 'chat.json', chatSchema);
  }

  /** A damaged file costs no chat its answer. */
  get current(): Language {
    return this.file.readOrEmpty(this.home.report).language;
  }

  async set(language: Language): Promise<void> {
    await this.home.write((tx) => this.file.update(tx, (saved) => ({ ...saved, language })));
    this.changed.send();
    this.home.emit('setup.changed', null);
  }
}
