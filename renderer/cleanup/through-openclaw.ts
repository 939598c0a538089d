import { useRefusal } from '../app';

/** Then a cleanup takes no file and keeps no trash, and the automatic maintenance is OpenClaw's, which we do not see. */
export function useThroughOpenClaw(): boolean {
  return useRefusal('cleanup.emptyTrash')?.code === 'attach.no.undo';
}
