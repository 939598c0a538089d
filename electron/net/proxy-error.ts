/** The request never got past the proxy. */
export class ProxyError extends Error {}
