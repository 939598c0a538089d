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

  /** For a check that finds all the trouble that there is. Whatever it no longer finds is news if it returns. */
  reportAll(errors: readonly unknown[]): void {
    const standing = new Set(errors.map((error) => toFailure(error).message));
    for (const message of this.told) if (!standing.has(message)) this.told.delete(message);
    for (const error of errors) this.report(error);
  }

  /** All is well again, so any trouble is news. */
  clear(): void {
    this.told.clear();
  }
}
