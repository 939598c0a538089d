import { toFailure } from '../../shared/failure';

/** Tells of lasting trouble when it begins, and not each time that it is met again. */
export class ReportOnce {
  private readonly told = new Set<string>();

  constructor(private readonly tell: (error: unknown) => void) {}

  report(error: unknown): void {
    const { message } = toFailure(error);
    if (!this.told.has(message)) this.tell(error);
    this.told.add(message);
  }

  /** All is well again, so any trouble is news. */
  clear(): void {
    this.told.clear();
  }
}
