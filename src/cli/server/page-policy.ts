import { createHash } from 'node:crypto';
import { FRAME_SCRIPT, VIEW_SCRIPT } from '../../runtime/sandbox/frame.ts';

const hashes = [FRAME_SCRIPT, VIEW_SCRIPT]
  .map((script) => `'sha256-${createHash('sha256').update(script).digest('base64')}'`)
  .join(' ');

/**
 * The page's Content-Security-Policy, fit for a header or a meta tag. The sandbox's frames inherit
 * it. They need the hashes for their first scripts, `blob:` for a user's code, `data:` for its
 * assets, and inline styles for its view. `frame-src` keeps a view from going to another address.
 */
export const PAGE_POLICY =
  `default-src 'self' data: blob:; script-src 'self' 'wasm-unsafe-eval' blob: ${hashes}; ` +
  "style-src 'self' 'unsafe-inline'; frame-src 'none'; object-src 'none'";

/**
 * The policy for a file that `tactum serve` sends. A worker obeys the one that came with its own
 * script. So the engine's, which runs no user's code, can reach a device's service on this computer.
 */
export function policyFor(path: string): string {
  const isEngine = /^\/assets\/engine-worker-[\w-]+\.js$/.test(path);
  const services = "; connect-src 'self' data: blob: ws://localhost:* ws://127.0.0.1:*";
  return `${PAGE_POLICY}; frame-ancestors 'none'${isEngine ? services : ''}`;
}

/** These give the page a SharedArrayBuffer, with which its loop can sleep between ticks. */
export const ISOLATION_HEADERS = {
  'Cross-Origin-Opener-Policy': 'same-origin',
  'Cross-Origin-Embedder-Policy': 'require-corp',
};

/**
 * It keeps a user's view from opening any connection, which no Content-Security-Policy can. Only the
 * page itself gets it, since it would also block the manual's links to other sites.
 */
export const OFFLINE_HEADERS = { 'Connection-Allowlist': '(response-origin)' };
