/** Puts an image on an ATmega328P through its bootloader, in Node or in a browser. */
import { InputError } from '../../../core/errors.ts';
import type { SerialPortRef } from '../../transport/link.ts';
import { ERASED, hex } from './intel-hex.ts';
import { Bootloader, FlashError, PAGE_BYTES } from './stk500.ts';

/** Optiboot's, then the older ATmega328 bootloader's. */
const BAUDS = [115_200, 57_600];
const RESETS_PER_BAUD = 2;

/**
 * Optiboot starts at 0x7E00, but the older bootloader, and the boot section of a Nano with either,
 * start here. A bootloader does not tell which it is.
 */
export const MAX_SKETCH_BYTES = 0x7800;

const ATMEGA328P = '1E 95 0F';

/** A first page that jumps to itself (`rjmp .-2`), which leaves every pin an input. */
const PARKED_PAGE = new Uint8Array(PAGE_BYTES).fill(ERASED).fill(0xcf, 1, 2);

/** What a board holds: no program, this image, or some other sketch. */
export type FlashContents = 'blank' | 'same' | 'other';

export interface FlashProgress {
  readonly stage: 'connecting' | 'reading' | 'writing' | 'verifying';
  /** Of this stage, 0 to 1. */
  readonly done: number;
}

export const STAGE_WORDS: Record<FlashProgress['stage'], string> = {
  connecting: 'Looking for the bootloader',
  reading: 'Reading what the board holds',
  writing: 'Writing',
  verifying: 'Reading back',
};

export interface FlashOptions {
  /** Nothing is written unless it answers true. It may take as long as it likes. */
  readonly confirm: (contents: FlashContents) => boolean | Promise<boolean>;
  readonly onProgress?: (progress: FlashProgress) => void;
}

export interface FlashResult {
  /** What the board held before. */
  readonly found: FlashContents;
  /** Whether the image was written and read back. False when `confirm` declined. */
  readonly written: boolean;
  readonly baud: number;
}

type Report = (stage: FlashProgress['stage'], done: number) => void;

/** Rejects with an InputError, a PortError or a FlashError. It always frees the port. */
export async function flashBoard(
  port: SerialPortRef,
  image: Uint8Array,
  { confirm, onProgress }: FlashOptions,
): Promise<FlashResult> {
  const pages = pagesOf(image);
  const report: Report = (stage, done) => onProgress?.({ stage, done });
  for (const [index, baud] of BAUDS.entries()) {
    report('connecting', index / BAUDS.length);
    const link = await port.open(baud);
    try {
      const bootloader = new Bootloader(link);
      if (!(await connect(bootloader, port.name))) continue;
      const found = await inspect(bootloader, pages, report);
      const written = await confirm(found);
      if (written) {
        // The bootloader waits only a second, and a person takes longer.
        if (!(await connect(bootloader, port.name))) break;
        await write(bootloader, pages, report);
        await bootloader.leave();
      }
      return { found, written, baud };
    } finally {
      await link.close();
    }
  }
  throw new FlashError(
    'no-bootloader',
    `No bootloader answered on ${port.name} at ${BAUDS.join(' or ')} baud, so nothing was written. ` +
      'Check that this port is the board and that nothing is wired to D0 or D1, or press its ' +
      'reset button just as flashing starts.',
  );
}

function pagesOf(image: Uint8Array): Uint8Array[] {
  if (image.length === 0) throw new InputError('the image is empty');
  if (image.length > MAX_SKETCH_BYTES) {
    throw new InputError(
      `the image has ${image.length} bytes, but more than ${MAX_SKETCH_BYTES} could overwrite ` +
        'the bootloader',
    );
  }
  return Array.from({ length: Math.ceil(image.length / PAGE_BYTES) }, (_, index) => {
    const page = new Uint8Array(PAGE_BYTES).fill(ERASED);
    page.set(image.subarray(index * PAGE_BYTES, (index + 1) * PAGE_BYTES));
    return page;
  });
}

async function connect(bootloader: Bootloader, portName: string): Promise<boolean> {
  for (let resets = 0; resets < RESETS_PER_BAUD; resets++) {
    const bytes = await bootloader.start();
    if (!bytes) continue;
    const signature = bytes.map((byte) => hex(byte).slice(2).padStart(2, '0')).join(' ');
    if (signature === ATMEGA328P) return true;
    throw new FlashError(
      'wrong-chip',
      `The chip on ${portName} has the signature ${signature}, but the firmware is for an ` +
        `ATmega328P (${ATMEGA328P}), so nothing was written. Check that this port is the Hapkit.`,
    );
  }
  return false;
}

async function inspect(
  bootloader: Bootloader,
  pages: readonly Uint8Array[],
  report: Report,
): Promise<FlashContents> {
  for (const [index, page] of pages.entries()) {
    const held = await bootloader.readPage(index * PAGE_BYTES);
    report('reading', (index + 1) / pages.length);
    if (differenceAt(held, page) < 0) continue;
    // Every program has its interrupt vectors in the first page.
    const isEmpty = held.every((byte) => byte === ERASED) || differenceAt(held, PARKED_PAGE) < 0;
    return index === 0 && isEmpty ? 'blank' : 'other';
  }
  return 'same';
}

/** The first page is parked until the rest is known to be right: half a program could run a motor. */
async function write(
  bootloader: Bootloader,
  pages: readonly Uint8Array[],
  report: Report,
): Promise<void> {
  for (const [index, page] of pages.entries()) {
    await bootloader.writePage(index * PAGE_BYTES, index === 0 ? PARKED_PAGE : page);
    report('writing', (index + 1) / pages.length);
  }
  for (let index = pages.length - 1; index >= 0; index--) {
    if (index === 0) await bootloader.writePage(0, pages[0]);
    const wrongAt = differenceAt(await bootloader.readPage(index * PAGE_BYTES), pages[index]);
    if (wrongAt >= 0) {
      if (index === 0) await bootloader.writePage(0, PARKED_PAGE);
      throw new FlashError(
        'mismatch',
        `The byte at ${hex(index * PAGE_BYTES + wrongAt)} read back wrong, so the board has no ` +
          'working firmware. Flash again with another USB cable; if the same byte fails, the ' +
          'chip is worn out.',
      );
    }
    report('verifying', 1 - index / pages.length);
  }
}

function differenceAt(held: readonly number[], page: Uint8Array): number {
  return held.findIndex((byte, index) => byte !== page[index]);
}
