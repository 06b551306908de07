import { readFileSync } from 'node:fs';
import { crc32, deflateSync } from 'node:zlib';
import fc from 'fast-check';
import { encode } from 'fast-png';
import jpeg from 'jpeg-js';
import { describe, expect, it } from 'vitest';
import { onRoad, png, raster, scenery, STADIUM } from '../../../test/support/track-files.ts';
import { userFiles, walls, whiteRoad } from '../../../test/support/track-files.ts';
import { InputError } from '../../core/errors.ts';
import { medianWidth, turnsOf } from '../track-shape.ts';
import { distancesTo } from '../bitmap.ts';
import { decodeImage, imageSize } from '../../io/images/image.ts';
import { readLine } from './read-track.ts';

const read = (contents, given?) => readLine(userFiles(contents, { given }));
const toJpeg = (paint) =>
  jpeg.encode(
    raster((...at) => [...paint(...at), 255]),
    70,
  ).data;

function chunk(type, body) {
  const whole = Buffer.concat([Buffer.alloc(4), Buffer.from(type), body, Buffer.alloc(4)]);
  whole.writeUInt32BE(body.length);
  whole.writeUInt32BE(crc32(whole.subarray(4, -4)), whole.length - 4);
  return whole;
}

function rawPng({ width, height, depth = 8, colourType = 0, interlace = 0 }, rows, ...chunks) {
  const header = Buffer.from([0, 0, 0, 0, 0, 0, 0, 0, depth, colourType, 0, 0, interlace]);
  header.writeUInt32BE(width);
  header.writeUInt32BE(height, 4);
  const data = [chunk('IDAT', deflateSync(rows)), chunk('IEND', Buffer.alloc(0))];
  return Buffer.concat([
    png(() => 0, 1, 1).subarray(0, 8),
    chunk('IHDR', header),
    ...chunks,
    ...data,
  ]);
}

/** One bit for each pixel: 1 on the road. */
function oneBitPng(colourType, ...chunks) {
  const { width, height, data } = raster(whiteRoad);
  const rows = Buffer.alloc(height * (1 + width / 8));
  data.forEach((value, at) => {
    rows[1 + Math.floor(at / width) + (at >> 3)] |= (value & 128) >> (at & 7);
  });
  return rawPng({ width, height, depth: 1, colourType }, rows, ...chunks);
}

function pgm(paint, magic = 'P5') {
  const { width, height, data } = raster(paint);
  const body = magic === 'P5' ? data : Buffer.from(data.join(' '));
  return Buffer.concat([Buffer.from(`${magic}\n# 0.05 m/pix\n${width} ${height}\n255\n`), body]);
}

/** Every point lies on the stadium's centre line, when the image is `scale` m to a pixel. */
function expectStadium(line, scale, [left, bottom] = [0, 0]) {
  const offsets = line.points.map(({ x, y }) =>
    Math.abs(STADIUM.offset((x - left) / scale, STADIUM.height - (y - bottom) / scale)),
  );
  expect(Math.max(...offsets)).toBeLessThan(1.5);
  expect(Math.abs(line.length / scale / STADIUM.length - 1)).toBeLessThan(0.01);
  expect(Math.abs(medianWidth(line.points) / scale - 24)).toBeLessThan(1);
  expect([line.closed, turnsOf(line.points)]).toEqual([true, -1]);
}

describe('a mask', () => {
  const picture = png(scenery);
  const painted = (isPaint) =>
    png((x, y, offset) => (onRoad(offset) && !isPaint(x, y, offset) ? 255 : 0));

  it.each([
    ['white on black', png(whiteRoad)],
    ['black on white', png((...at) => 255 - whiteRoad(...at))],
    ['labels 0 and 1', png((...at) => whiteRoad(...at) / 255)],
    ['opaque black on clear', png((...at) => [0, 0, 0, whiteRoad(...at)])],
    ['clear on opaque', png((...at) => [90, 255 - whiteRoad(...at)])],
    ['bright, with clear corners', png((x, y, o) => [whiteRoad(x, y, o), x + y < 20 ? 0 : 255])],
    ['one bit deep', oneBitPng(0)],
    [
      'a clear palette entry',
      oneBitPng(3, chunk('PLTE', Buffer.alloc(6)), chunk('tRNS', Buffer.alloc(1))),
    ],
    [
      '16 bits deep',
      encode({
        ...raster(whiteRoad),
        depth: 16,
        data: Uint16Array.from(raster(whiteRoad).data, (v) => v * 256),
      }),
    ],
    ['a JPEG', toJpeg((...at) => Array(3).fill(whiteRoad(...at)))],
    ['larger than its picture', png(whiteRoad, 640, 400)],
    ['another shape than its picture', png(whiteRoad, 256, 256)],
    ['holed by dashes', painted((x, y, offset) => Math.abs(offset) < 1.5 && x % 20 < 12)],
    ['split by a solid line', painted((x, y, offset) => Math.abs(offset) < 1.5)],
    ['cut by a start line', painted((x, y) => Math.abs(x - 150) < 3 && y < 90)],
    ['chequered', painted((x, y) => Math.abs(x - 160) < 8 && ((x >> 2) + (y >> 2)) % 2 === 0)],
    [
      'beside a title',
      png((x, y, o) => (y > 175 && y < 190 && x > 20 && x < 90 ? 255 : whiteRoad(x, y, o))),
    ],
  ])('lies on its picture when it is %s', async (_, mask) => {
    const line = await read({ 'park.png': picture, 'park_mask.png': mask });
    expect(line.picture.width / line.picture.height).toBeCloseTo(1.6, 1);
    expectStadium(line, line.picture.width / STADIUM.width);
  });

  it('works alone, with a road of 12 m, from the middle of a straight', async () => {
    const files = userFiles({ 'oval.png': png(whiteRoad) });
    const line = await readLine(files);
    expect(line.picture).toBeUndefined();
    expect(medianWidth(line.points)).toBeCloseTo(12, 6);
    expect(Math.abs(line.points[0].x - 80)).toBeLessThan(16);
    expect(files.warnings).toEqual([expect.stringContaining('has no scale')]);
  });

  it('is paired with its picture from either, or by its two tones', async () => {
    const photo = toJpeg(scenery);
    const url = `data:image/jpeg;base64,${photo.toString('base64')}`;
    const named = { 'Park.JPG': photo, 'park-mask.png': png(whiteRoad) };
    for (const line of [
      await read(named, ['Park.JPG']),
      await read(named, ['park-mask.png']),
      await read({ 'road.png': png(whiteRoad), 'Park.jpg': photo }),
    ]) {
      expect(line).toMatchObject({ name: 'Park', picture: { url } });
    }
  });

  it('is said to be stretched, with both sizes, when it has another shape', async () => {
    const files = userFiles({ 'park.png': picture, 'park_mask.png': png(whiteRoad, 256, 256) });
    await readLine(files);
    expect(files.warnings[0]).toMatch(
      /park_mask.png is 256 × 256 .* park.png is 320 × 200.*stretched/,
    );
  });

  const photo = toJpeg(scenery);
  const progressive = readFileSync(
    new URL('../../../test/support/tracks/progressive.jpg', import.meta.url),
  );
  const ended = (bytes) => Buffer.concat([bytes, photo.subarray(-2)]);
  it.each([
    ['a JPEG that is cut off', photo.subarray(0, 2000), /stops after 2000 bytes/],
    ['a JPEG that is cut off, but has its end marker', ended(photo.subarray(0, 2000)), /missing/],
    [
      'a JPEG with a hole',
      Buffer.concat([photo.subarray(0, 1500), photo.subarray(2000)]),
      /missing/,
    ],
    ['a progressive JPEG whose last scan is short', ended(progressive.subarray(0, -6)), /missing/],
    ['a PNG that is cut off', picture.subarray(0, -100), /stops after/],
    ['a PNG with a wrong byte', picture.with(200, ~picture[200]), /fails its checksum/],
  ])('is refused with %s as its picture', async (_, bytes, cause) => {
    const reading = read({ 'park.jpg': bytes, 'park_mask.png': png(whiteRoad) });
    await expect(reading).rejects.toThrow(/park.jpg is damaged or cut short/);
    await expect(reading).rejects.toThrow(cause);
  });

  it.each([
    ['a progressive JPEG with restart markers', progressive],
    ['a JPEG with a film after its end', Buffer.concat([photo, picture])],
  ])('takes %s as its picture', async (_, bytes) => {
    const line = await read({ 'park.jpg': bytes, 'park_mask.png': png(whiteRoad) });
    expect(line.picture.url).toContain(bytes.toString('base64'));
  });

  const rings = (x, y) => [Math.hypot(x - 100, y - 100), Math.hypot(x - 220, y - 100)];
  it.each([
    [png(() => 0), /is blank.*draw the road/],
    [png(() => [0, 0, 0, 0]), /is blank/],
    [png((x, y, offset) => (x > 130 ? whiteRoad(x, y, offset) : 0)), /no closed loop/],
    [png((x, y, offset) => (offset < 0 ? 255 : 0)), /no closed loop/],
    [
      png((x, y) => (rings(x, y).some((r) => Math.abs(r - 60) < 8) ? 255 : 0)),
      /crosses itself.*CSV/,
    ],
    [png(walls), /add its YAML/],
    [png((x) => 255 * (Math.floor((x * 800) / 320) % 2), 800, 700), /too speckled/],
    [png((x) => (x * 255) / 320), /a picture and not a mask.*add its mask/],
    [png(whiteRoad).subarray(0, 300), /damaged or cut short/],
    [Buffer.from('GIF89a'), /save it as PNG/],
    [
      rawPng({ width: 60_000, height: 60_000 }, Buffer.alloc(9)),
      /60000 × 60000 pixels, but the most/,
    ],
    [rawPng({ width: 9, height: 9 }, Buffer.alloc(1 << 24)), /damaged/],
    [Buffer.from('P5 9000 9000 255 '), /but the most/],
  ])('is refused with the cause (%#)', async (mask, message) => {
    await expect(read({ 'a.png': mask })).rejects.toThrow(message);
  });
});

describe('a map', () => {
  const yaml = (image = 'lab_map.png', more = 'origin: [-16, -5, 0]') =>
    `image: ${image}\nresolution: 0.1\n${more}\n`;
  const scanned = (x, y, offset) => (onRoad(offset) ? 254 : walls(x, y, offset) && 205);

  it.each([
    ['thin walls', yaml(), png(walls)],
    ['unknown grey around it', yaml('lab_map.pgm'), pgm(scanned)],
    ['a PGM in text', yaml('lab_map.pgm'), pgm(walls, 'P2')],
    ['white walls', `${yaml()}negate: 1`, png((...at) => 255 - walls(...at))],
    ['cones', yaml(), png((x, y, o) => (Math.hypot(x - 150, y - 34) < 2 ? 0 : walls(x, y, o)))],
    ["another computer's path", yaml('C:\\maps\\Lab_Map.png'), png(walls)],
    ['a decimal comma', yaml().replace('0.1', '0,1'), png(walls)],
  ])('gives the road between its walls, with %s', async (_, text, image) => {
    const name = text.includes('pgm') ? 'lab_map.pgm' : 'lab_map.png';
    const line = await read({ 'lab_map.yaml': text, [name]: image }, [name]);
    expectStadium(line, 0.1, [-16, -5]);
    expect(line.name).toBe('lab');
    expect(Math.hypot(line.points[0].x, line.points[0].y)).toBeLessThan(0.3);
  });

  it('turns about its corner', async () => {
    const text = yaml('a.png', `origin: [0, 0, ${Math.PI / 2}]`);
    const line = await read({ 'a.yaml': text, 'a.png': png(walls) });
    expectStadium({ ...line, points: line.points.map((p) => ({ ...p, x: p.y, y: -p.x })) }, 0.1);
  });

  it.each([
    [yaml('other.png'), png(walls), /needs its image "other.png".*one folder/],
    ['image: lab_map.png', png(walls), /has no resolution/],
    [yaml().replace('0.1', '-1'), png(walls), /resolution is -1/],
    [yaml('lab_map.png', 'origin: [0,'), png(walls), /line \d: not YAML/],
    [`${yaml()}negate: maybe`, png(walls), /negate is "maybe"/],
    ['image: &a [*a]', png(walls), /not a map's YAML/],
    [yaml(), png(() => 255), /blank: it has no walls/],
    [yaml(), png((x, y, o) => (x < 40 ? 255 : walls(x, y, o))), /close any gap/],
  ])('is refused with the cause (%#)', async (text, image, message) => {
    const contents = { 'lab.yaml': text, 'lab_map.png': image };
    await expect(read(contents, ['lab.yaml'])).rejects.toThrow(message);
  });
});

it('reads the same greys from a PNG of any depth, colour type and interlace', async () => {
  // Each pixel's pass, as the standard draws them.
  const adam7 = [
    '16462646',
    '77777777',
    '56565656',
    '77777777',
    '36463646',
    '77777777',
    '56565656',
    '77777777',
  ];
  const kinds = [
    [0, 1, [1, 2, 4, 8, 16]],
    [2, 3, [8, 16]],
    [3, 1, [1, 2, 4, 8]],
    [4, 2, [8, 16]],
    [6, 4, [8, 16]],
  ].flatMap(([colourType, channels, depths]) =>
    depths.map((depth) => ({ colourType, channels, depth })),
  );
  const side = fc.integer({ min: 1, max: 19 });
  const property = fc.asyncProperty(
    fc.constantFrom(...kinds),
    side,
    side,
    fc.nat(1),
    async (kind, width, height, interlace) => {
      const { colourType, channels, depth } = kind;
      const full = 2 ** depth - 1;
      const valueAt = (x, y) => (7919 * x + 104_729 * y + x * y) % (full + 1);
      const bytes = [];
      for (const pass of interlace ? '1234567' : '-') {
        for (let y = 0; y < height; y++) {
          const bits = [...Array(width).keys()]
            .filter((x) => !interlace || adam7[y % 8][x % 8] === pass)
            .map((x) => valueAt(x, y).toString(2).padStart(depth, '0').repeat(channels))
            .join('');
          const row = (bits.match(/.{1,8}/g) ?? []).map((byte) => parseInt(byte.padEnd(8, '0'), 2));
          // The filter that stores each byte as its step from the pixel on its left.
          const step = Math.ceil((channels * depth) / 8);
          if (row.length > 0) bytes.push(1, ...row.map((byte, at) => byte - (row[at - step] ?? 0)));
        }
      }
      const grey = (value) => Math.round((255 * value) / full);
      const palette =
        colourType === 3
          ? [
              chunk(
                'PLTE',
                Buffer.from(
                  Array.from({ length: 3 * (full + 1) }, (_, at) => grey(Math.floor(at / 3))),
                ),
              ),
            ]
          : [];
      const file = rawPng(
        { width, height, depth, colourType, interlace },
        Buffer.from(bytes),
        ...palette,
      );
      const { brightness } = await decodeImage({ name: 'a', bytes: file });
      expect([...brightness]).toEqual(
        Array.from({ length: width * height }, (_, at) =>
          grey(valueAt(at % width, Math.floor(at / width))),
        ),
      );
    },
  );
  await fc.assert(property, { seed: 1, numRuns: 150 });
});

it('turns the size of a photograph that was taken on its side', () => {
  const exif = Buffer.from(
    'ffe1001e4578696600004d4d002a000000080001011200030000000100060000',
    'hex',
  );
  const upright = toJpeg(scenery);
  const bytes = Buffer.concat([upright.subarray(0, 2), exif, upright.subarray(2)]);
  expect(imageSize({ name: 'a', bytes: upright })).toEqual({ width: 320, height: 200 });
  expect(imageSize({ name: 'a', bytes })).toEqual({ width: 200, height: 320 });
});

it('finds the same distances as a search of every pixel', () => {
  const width = 9;
  const bits = fc.array(fc.constantFrom(0, 0, 0, 0, 0, 1), { minLength: 63, maxLength: 63 });
  const property = fc.property(
    bits.filter((cells) => cells.includes(1)),
    (cells) => {
      const apart = (a, b) => Math.hypot((a % width) - (b % width), ~~(a / width) - ~~(b / width));
      distancesTo({ width, height: 7, cells }, 1).forEach((found, from) => {
        expect(found).toBeCloseTo(
          Math.min(...cells.map((set, to) => (set ? apart(from, to) : 99))),
          5,
        );
      });
    },
  );
  fc.assert(property, { seed: 1, numRuns: 50 });
});

it('gives pixels or an InputError, whatever byte of an image is wrong', async () => {
  const small = raster((...at) => [...scenery(...at), 255], 16, 10);
  const samples = fc.constantFrom(
    encode(small),
    jpeg.encode(small).data,
    Buffer.from('P2 2 2 9 1 2 3 4'),
  );
  const property = fc.asyncProperty(samples, fc.nat(999), fc.nat(255), async (sample, at, byte) => {
    const bytes = Uint8Array.from(sample).with(at % sample.length, byte);
    const result = await decodeImage({ name: 'a', bytes }).catch((thrown) => thrown);
    if (!(result instanceof InputError))
      expect(result.brightness.length).toBe(result.width * result.height);
  });
  await fc.assert(property, { seed: 1, numRuns: 200 });
});

it('follows any wavy ring of road', async () => {
  const property = fc.asyncProperty(
    fc.nat(5),
    fc.nat(12),
    fc.nat(6),
    async (waves, depth, turn) => {
      const outward = (x, y) =>
        Math.hypot(x - 160, y - 100) -
        70 -
        depth * Math.sin(waves * Math.atan2(y - 100, x - 160) + turn);
      const image = png((x, y) => (Math.abs(outward(x, y)) < 7 ? 255 : 0));
      const line = await read({ 'a.yaml': 'image: a.png\nresolution: 1', 'a.png': image });
      expect(
        Math.max(...line.points.map(({ x, y }) => Math.abs(outward(x, 200 - y)))),
      ).toBeLessThan(1.5);
    },
  );
  await fc.assert(property, { seed: 1, numRuns: 12 });
});
