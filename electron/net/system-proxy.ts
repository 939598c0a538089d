import { proxyInList } from '../../shared/config/proxy';

type Resolver = (url: string) => Promise<string>;

let resolve: Resolver | undefined;

/** Only the app can read the desktop's settings. The command line goes by the variables alone. */
export function followSystemProxy(resolver: Resolver): void {
  resolve = resolver;
}

/** It is given the origin alone, since a bot's token is part of its path. */
export async function systemProxyFor({ origin }: URL): Promise<string | undefined> {
  return resolve && proxyInList(await resolve(origin));
}
