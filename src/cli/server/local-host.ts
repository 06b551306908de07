export const DEFAULT_PORT = 4173;

/** Another site can point its own name at this computer, and must get nothing by that. */
export function isLocalHost(hostHeader = ''): boolean {
  return /^(localhost|127\.0\.0\.1)(:\d+)?$/i.test(hostHeader);
}
