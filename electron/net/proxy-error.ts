import { WordedError } from '../../shared/causes';

/** The request never got past the proxy. */
export class ProxyError extends WordedError {}
