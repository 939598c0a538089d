import * as z from 'zod';
import { OwnFile } from './own-file';

// Each fact names the home that it is about, so that a copy of the folder does not inherit it.
const settingsSchema = z.object({
  /** The real path at which we started this home, if we did. */
  createdIn: z.string().optional(),
  /** Stores outside the home that the operator has let us write. */
  confirmedStores: z.array(z.object({ home: z.string(), path: z.string() })).default([]),
  /** The config and the stores that were there while it was served. These hold for a copy too, so they are relative. */
  present: z.array(z.string()).default([]),
});
export type HomeSettings = z.infer<typeof settingsSchema>;

export function homeSettings(homeDir: string): OwnFile<HomeSettings> {
  return new OwnFile(homeDir, 'settings.json', settingsSchema);
}
