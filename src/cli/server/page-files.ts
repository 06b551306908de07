/** Serves the built page. `sirv` trusts a request's range and its own reads, so both are guarded. */
import type { OutgoingHttpHeaders, RequestListener, ServerResponse } from 'node:http';
import sirv from 'sirv';
import { fileProblem } from '../../io/node-files.ts';

/** @param listOnce Spares each request a blocking look at the disk, but misses a new build. */
export function pageFiles(folder: string, { listOnce }: { listOnce: boolean }): RequestListener {
  const files = sirv(folder, { dev: !listOnce, etag: true });
  return (request, response) => {
    const { url = '', headers } = request;
    if (!isWellEncoded(url.split('?')[0])) return refuse(response, 400, 'The address is malformed');
    // `sirv` would send the manual's index here, where its relative links lead nowhere.
    if (url === '/help') return void response.writeHead(302, { Location: 'help/' }).end();
    const ranges = headers.range === undefined ? [] : readRanges(headers.range);
    if (!ranges) return refuse(response, 416, 'The range is malformed');
    // A server may answer any range with the whole file, and `sirv` misreads all the other kinds.
    const [first, last] = ranges.length === 1 ? ranges[0] : [];
    if (first === undefined || last === 0) delete headers.range;
    else headers.range = `bytes=${first}-${last ?? ''}`;
    holdHeadBack(response);
    response.once('pipe', (file) => {
      file.on('error', (error) => replyWithError(response, error));
      response.once('close', () => file.destroy());
    });
    try {
      files(request, response);
    } catch (thrown) {
      replyWithError(response, thrown);
    }
  };
}

/** A reply that has begun can only be broken off. */
export function replyWithError(response: ServerResponse, thrown: unknown): void {
  const isMissing = (thrown as NodeJS.ErrnoException).code === 'ENOENT';
  if (response.headersSent) response.destroy();
  else refuse(response, isMissing ? 404 : 500, `It cannot be read: ${fileProblem(thrown)}`);
}

function refuse(response: ServerResponse, status: number, why: string): void {
  const text = `${why}.\n`;
  for (const name of ['Content-Range', 'ETag', 'Last-Modified']) response.removeHeader(name);
  response.statusCode = status;
  response.setHeader('Content-Type', 'text/plain; charset=utf-8');
  response.setHeader('Content-Length', Buffer.byteLength(text)).end(text);
}

/** `sirv` writes the head before it opens the file. This leaves it open until the first byte. */
function holdHeadBack(response: ServerResponse): void {
  const writeHead = response.writeHead.bind(response);
  response.writeHead = (status: number, headers?: unknown) => {
    // Node itself passes no headers, when the first byte goes.
    if (!headers) return writeHead(status);
    response.statusCode = status;
    for (const [name, value] of Object.entries(headers as OutgoingHttpHeaders)) {
      if (value !== undefined) response.setHeader(name, value);
    }
    return response;
  };
}

function isWellEncoded(path: string): boolean {
  try {
    return !decodeURI(path).includes('\0');
  } catch {
    return false;
  }
}

/** The first and last byte of each range, where they are given. Undefined if any is malformed. */
function readRanges(header: string): (number | undefined)[][] | undefined {
  if (!/^bytes=(\d+-\d*|-\d+)(, *(\d+-\d*|-\d+))*$/.test(header)) return undefined;
  const ranges = [...header.matchAll(/(\d*)-(\d*)/g)].map(([, ...ends]) =>
    ends.map((end) => (end === '' ? undefined : Math.min(Number(end), Number.MAX_SAFE_INTEGER))),
  );
  return ranges.every(([first = 1, last = Infinity]) => first <= last) ? ranges : undefined;
}
