/** The parts that join the servo's process to the engine and to the vendor's library. */
import { PassThrough } from 'node:stream';
import fc from 'fast-check';
import { expect, it, vi } from 'vitest';
import { FramePipe } from './frame-pipe.ts';
import { loadHdapi } from './hdapi.ts';
import { libraryPlaces } from './library-places.ts';

vi.mock('koffi', () => {
  throw new Error('no such package');
});

it('passes frames whole, however the pipe cuts them', () => {
  const frames = fc.array(fc.float64Array({ minLength: 3, maxLength: 3, noNaN: true }));
  const cuts = fc.array(fc.integer({ min: 1, max: 80 }), { minLength: 1 });
  const property = fc.property(frames, cuts, (sent, lengths) => {
    const stream = new PassThrough();
    const received = [];
    new FramePipe(stream, { sent: 1, received: 3 }, (frame) => received.push(frame.slice()));
    const bytes = Buffer.concat(sent.map((frame) => Buffer.from(frame.buffer)));
    for (let at = 0, cut = 0; at < bytes.length; cut++) {
      stream.emit('data', bytes.subarray(at, (at += lengths[cut % lengths.length])));
    }
    expect(received).toEqual(sent);
  });
  fc.assert(property, { seed: 1 });
});

it('looks only where it is told to, or else in the usual places', () => {
  expect(libraryPlaces('linux', { TACTUM_HD_LIBRARY: 'mine.so' })).toEqual(['mine.so']);
  expect(libraryPlaces('linux', {}).slice(0, 2)).toEqual(['libHD.so', '/usr/lib/libHD.so']);
  expect(libraryPlaces('win32', { OH_SDK_BASE: 'D:\\OH' })).toEqual([
    'hd.dll',
    'D:\\OH\\lib\\x64\\Release\\hd.dll',
  ]);
});

it('says how to get koffi', async () => {
  await expect(loadHdapi()).rejects.toThrow('npm install koffi');
});
