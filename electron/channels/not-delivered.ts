import { causeOf, WordedError } from '../../shared/causes';
import { Failure, toFailure } from '../../shared/failure';
import { SECOND_MS } from '../../shared/time/units';
import { type Reason, reason } from '../../shared/words';
import { ProxyError } from '../net/proxy-error';
import { isBusyOrDown } from '../net/retry';
import { errorCode } from '../store/files';

/** `not-taken`: it certainly did not arrive, and may next time. `refused`: it never will. `unsure`: it may have. */
export type SendOutcome = 'not-taken' | 'refused' | 'unsure';

/** What an adapter makes of a failure to send one part. `cause` is the error whose message says what happened. */
export type SendVerdict = Readonly<{ outcome: SendOutcome; retryAfterMs?: number; cause: unknown }>;

/** These come before a byte of the request has left. */
const NEVER_CONNECTED = /^(ECONNREFUSED|ENOTFOUND|EAI_AGAIN|ENETUNREACH|EHOSTUNREACH|UND_ERR_CONNECT_TIMEOUT)$|CERT/;

/** An answer that is no success. */
export class StatusError extends WordedError {
  constructor(readonly response: Response) {
    super(reason('cause.status', { status: response.status }));
  }
}

/** For what `fetch` throws, and for a `StatusError`. */
export function judgeRequest(cause: unknown): SendVerdict {
  if (!(cause instanceof StatusError)) return { outcome: outcomeOfNetworkError(cause), cause };
  const { status, headers } = cause.response;
  return {
    outcome: outcomeOfStatus(status),
    retryAfterMs: Number(headers.get('retry-after')) * SECOND_MS || undefined,
    cause,
  };
}

export function outcomeOfStatus(status: number): SendOutcome {
  return isBusyOrDown(status) ? 'not-taken' : 'refused';
}

/** A name with several addresses fails with one error for each. */
function outcomeOfNetworkError(error: unknown): SendOutcome {
  const neverConnected = (each: unknown): boolean =>
    each instanceof ProxyError ||
    NEVER_CONNECTED.test(errorCode(each) ?? '') ||
    (each as NodeJS.ErrnoException | null)?.syscall === 'connect';
  return (error instanceof AggregateError ? error.errors : [error]).every(neverConnected) ? 'not-taken' : 'unsure';
}

/** A service that cannot be reached at all may be blocked on this network. */
export function whyNoConnection(cause: unknown, token: string): Reason {
  const code = errorCode(cause) ?? '';
  const mayBeBlocked = /^(ENOTFOUND|EAI_AGAIN|ETIMEDOUT|ECONNRESET|E(NET|HOST)UNREACH|UND_ERR_CONNECT_TIMEOUT)$/.test(
    code,
  );
  return reason(mayBeBlocked ? 'channel.unreachable' : 'channel.lost', { detail: causeOf(cause, [token]) });
}

export class NotDelivered extends Failure {
  readonly outcome: SendOutcome;
  readonly retryAfterMs?: number;

  constructor(
    why: Reason,
    { outcome, retryAfterMs }: Omit<SendVerdict, 'cause'>,
    /** How many parts of a long reply have arrived, where the attempt got as far as sending. */
    readonly partsSent?: number,
  ) {
    super('delivery-failed', why);
    this.outcome = outcome;
    this.retryAfterMs = retryAfterMs;
  }

  /** Of any other error, nothing is known. */
  static from(error: unknown): NotDelivered {
    return error instanceof NotDelivered ? error : new NotDelivered(toFailure(error).reason, { outcome: 'unsure' });
  }
}
