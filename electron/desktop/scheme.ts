import { readFile } from 'node:fs/promises';
import { extname, join, sep } from 'node:path';
import { app, net, protocol } from 'electron';

const SCHEME = 'tidewatch';
const HOST = 'app';
export const PAGE_URL = `${SCHEME}://${HOST}/`;

/** Set by `npm run dev`, and always undefined in a release build. */
const DEV_SERVER = import.meta.env.DEV ? process.env.TIDEWATCH_DEV_SERVER : undefined;

const POLICY = [
  "default-src 'none'",
  `script-src 'self'${DEV_SERVER ? " 'nonce-dev'" : ''}`,
  // Dialogs and toasts add <style> elements. A style cannot leak anything, since no remote address may be loaded.
  "style-src 'self' 'unsafe-inline'",
  "img-src 'self' data:",
  "font-src 'self'",
  `connect-src ${DEV_SERVER?.replace('http', 'ws') ?? "'none'"}`,
  "base-uri 'none'",
  "form-action 'none'",
  "frame-ancestors 'none'",
].join('; ');

const CONTENT_TYPES: Readonly<Record<string, string>> = {
  '.html': 'text/html; charset=utf-8',
  '.js': 'text/javascript; charset=utf-8',
  '.css': 'text/css; charset=utf-8',
  '.svg': 'image/svg+xml',
  '.png': 'image/png',
  '.woff2': 'font/woff2',
};

export function bundled(path: string): string {
  return join(app.getAppPath(), 'dist', path);
}

export function isOurPage(address: string): boolean {
  const url = URL.parse(address);
  return url?.protocol === `${SCHEME}:` && url.host === HOST;
}

/** Must run before the app is ready. */
export function registerScheme(): void {
  protocol.registerSchemesAsPrivileged([
    { scheme: SCHEME, privileges: { standard: true, secure: true, codeCache: true } },
  ]);
}

async function answer(address: string): Promise<Response> {
  const { pathname, search } = new URL(address);
  if (DEV_SERVER) return net.fetch(`${DEV_SERVER}${pathname}${search}`);
  const folder = bundled('renderer');
  const file = join(folder, pathname === '/' ? 'index.html' : decodeURIComponent(pathname));
  const type = CONTENT_TYPES[extname(file)];
  if (!isOurPage(address) || !type || !file.startsWith(folder + sep)) return notFound();
  return new Response(await readFile(file), { headers: { 'Content-Type': type } });
}

function notFound(): Response {
  return new Response(null, { status: 404 });
}

export function servePage(): void {
  protocol.handle(SCHEME, async ({ url }) => {
    const { body, status, headers } = await answer(url).catch(notFound);
    return new Response(body, {
      status,
      headers: {
        'Content-Type': headers.get('Content-Type') ?? 'text/plain',
        'Content-Security-Policy': POLICY,
        'X-Content-Type-Options': 'nosniff',
      },
    });
  });
}
