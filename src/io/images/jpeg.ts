/** A JPEG's segments: its size, whether it is whole, and its pixels. */
import { InputError } from '../../core/errors.ts';
import type { UserFile } from '../../core/user-files.ts';
import { viewOf } from '../data-view.ts';
import { ScanChecker } from './jpeg-scans.ts';
import { cutShort, damaged, latin1, luma, type Image, type Size } from './pixels.ts';

const MARKER = { tables: 0xc4, end: 0xd9, scan: 0xda, restarts: 0xdd, exif: 0xe1 };

/** Browsers show baseline, extended and progressive frames, and no other kind. */
const SHOWN_FRAMES = [0xc0, 0xc1, 0xc2];

/** Encoders write about ten. Each one is a pass over the whole picture. */
const MOST_SCANS = 40;

/** In EXIF. Its values 5 to 8 turn a photograph on its side. */
const ORIENTATION_TAG = 0x112;

interface Segment {
  readonly marker: number;
  readonly body: Uint8Array;
  /** The coded pixels that follow the header of a scan. */
  readonly coded: Uint8Array;
}

/** Stuffed zeros, fill bytes and restart markers belong to the coded pixels. */
function nextMarker(bytes: Uint8Array, from: number): number {
  for (let at = from; at + 1 < bytes.length; at++) {
    const next = bytes[at + 1];
    if (bytes[at] === 0xff && next !== 0 && next !== 0xff && next >> 3 !== 0xd0 >> 3) return at;
  }
  return bytes.length;
}

/** Up to the end marker. A phone may put a second picture or a film after it. */
function* segmentsOf(bytes: Uint8Array): Generator<Segment> {
  for (let at = nextMarker(bytes, 2); at < bytes.length;) {
    const marker = bytes[at + 1];
    const end = marker === MARKER.end ? at : at + 2 + 256 * bytes[at + 2] + bytes[at + 3];
    if (!(end <= bytes.length)) return;
    const next = nextMarker(bytes, end);
    yield { marker, body: bytes.subarray(at + 4, end), coded: bytes.subarray(end, next) };
    if (marker === MARKER.end) return;
    at = next;
  }
}

/** C0 to CF start a frame, but for the three that hold tables. */
function isFrame({ marker, body }: Segment): boolean {
  return marker >> 4 === 0xc && ![0xc4, 0xc8, 0xcc].includes(marker) && body.length >= 9;
}

export function jpegSize(bytes: Uint8Array): Size | undefined {
  let turned = false;
  for (const segment of segmentsOf(bytes)) {
    const { marker, body } = segment;
    if (marker === MARKER.exif) turned ||= isOnItsSide(body);
    if (!isFrame(segment)) continue;
    const [height, width] = [viewOf(body).getUint16(1), viewOf(body).getUint16(3)];
    return turned ? { width: height, height: width } : { width, height };
  }
  return undefined;
}

/** Looks through the first EXIF directory, whose entries take 12 bytes each. */
function isOnItsSide(segment: Uint8Array): boolean {
  if (segment.length < 16 || latin1(segment.subarray(0, 4)) !== 'Exif') return false;
  const view = viewOf(segment);
  const little = segment[6] === 0x49;
  const directory = 6 + view.getUint32(10, little);
  for (let at = directory + 2; at + 12 <= segment.length; at += 12) {
    const tag = view.getUint16(at, little);
    if (tag >= ORIENTATION_TAG)
      return tag === ORIENTATION_TAG && view.getUint16(at + 8, little) > 4;
  }
  return false;
}

export function checkJpeg(file: UserFile): void {
  const checker = new ScanChecker();
  let [frames, scans] = [0, 0];
  for (const segment of segmentsOf(file.bytes)) {
    const { marker, body, coded } = segment;
    if (marker === MARKER.end && scans === 0) throw damaged(file, 'it holds no pixels');
    if (marker === MARKER.end) return;
    if (marker === MARKER.tables) checker.addTables(body);
    else if (marker === MARKER.restarts) checker.restartEvery = 256 * body[0] + body[1];
    else if (isFrame(segment)) {
      if (frames++ > 0) throw damaged(file, 'it has two headers');
      if (!SHOWN_FRAMES.includes(marker) || body[0] !== 8 || body[5] > 4) throw cannotUnpack(file);
      checker.setFrame(body, marker === 0xc2);
    } else if (marker === MARKER.scan) {
      if (++scans > MOST_SCANS) throw cannotUnpack(file);
      const isLast = coded.byteOffset + coded.length === file.bytes.byteOffset + file.bytes.length;
      if (!isLast && !checker.isWhole(body, coded)) {
        throw damaged(file, 'some of its pixels are missing or garbled');
      }
    }
  }
  throw cutShort(file);
}

function cannotUnpack({ name }: UserFile): InputError {
  return new InputError(`${name} is a JPEG that cannot be unpacked; save it as PNG`);
}

export async function decodeJpeg(file: UserFile): Promise<Image> {
  checkJpeg(file);
  const { default: jpeg } = await import('jpeg-js');
  try {
    const { width, height, data } = jpeg.decode(file.bytes, {
      useTArray: true,
      formatAsRGBA: false,
    });
    const brightness = new Uint8Array(width * height);
    for (let at = 0; at < brightness.length; at++) {
      brightness[at] = luma(data[3 * at], data[3 * at + 1], data[3 * at + 2]);
    }
    return { width, height, brightness };
  } catch {
    throw cannotUnpack(file);
  }
}
