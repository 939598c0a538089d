import { parseGatewayAddress, plainTextWarning } from '../../shared/attach/address';
import { Failure } from '../../shared/failure';
import { textOf } from '../../shared/values';
import { reason } from '../../shared/words';
import { printError } from './output';

export type RemoteFlags = Readonly<{ url?: string; token?: string; password?: string }>;

/**
 * The gateway that the flags name, if any. OpenClaw's own variables are not read for it: they hold the secret of the
 * gateway on this machine, which must not be sent to another.
 */
export function remoteGateway(flags: RemoteFlags): (RemoteFlags & { url: string }) | undefined {
  if (flags.url === undefined) {
    if (flags.token || flags.password) throw new Failure('invalid-input', reason('connect.secretNeedsUrl'));
    return undefined;
  }
  const { url, token: inLink } = parseGatewayAddress(flags.url);
  const warning = plainTextWarning(url);
  if (warning) printError(warning);
  const token = textOf(flags.token) ?? inLink;
  if (token || flags.password) return { url, token, password: flags.password };
  const { TIDEWATCH_GATEWAY_TOKEN, TIDEWATCH_GATEWAY_PASSWORD } = process.env;
  return { url, token: textOf(TIDEWATCH_GATEWAY_TOKEN), password: TIDEWATCH_GATEWAY_PASSWORD || undefined };
}
