import { scalar } from '../../core/scalar.ts';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { encodeSetUp, ExchangeWriter, MAX_TORQUE, ReplyReader } from './codec.ts';
import { Pantograph } from '../linkage/pantograph.ts';
import { HAPLY_VERSIONS, readHaplyModel } from './versions.ts';

const { 'haply-v2': v2, 'haply-v3': v3 } = HAPLY_VERSIONS;
const SEEDED = { seed: 7, numRuns: 200 };
const hex = (bytes) => [...bytes].map((byte) => byte.toString(16).padStart(2, '0')).join(' ');
const between = (min, max) => fc.integer({ min: 1e4 * min, max: 1e4 * max }).map((n) => n / 1e4);

function torquesAt(model, degrees, force, limit = Infinity) {
  const arms = new Pantograph(model);
  const torques = new Float64Array(2);
  const posed = arms.pose(degrees);
  const share = arms.torquesFor(force, scalar(limit), torques).value;
  return { posed, share, position: [...arms.position], torques: [...torques] };
}

// The bytes are what Haply's Python hAPI writes to a port.
describe('packets', () => {
  it.each([
    [v3, '01 05 03 01 01 03 01 01 00 00 00 00 40 41 00 80 98 45 00 00 28 43 00 80 98 45'],
    [v2, '01 05 03 00 01 03 00 01 00 00 00 00 74 c2 00 00 28 46 00 00 71 43 00 00 28 46'],
  ])('set up version %#', (model, bytes) => expect(hex(encodeSetUp(model.joints))).toBe(bytes));

  it('carry a force as two torques, in port order', () => {
    const writer = new ExchangeWriter(v3.joints);
    writer.compose(torquesAt(v3, [110, 40], [0, 1]).torques);
    expect(hex(writer.bytes)).toBe('02 05 29 fc 5d 3d 82 29 0b bd');
    writer.compose([NaN, -0]);
    expect(hex(writer.bytes)).toBe('02 05 00 00 00 00 00 00 00 00');
  });
});

describe('replies', () => {
  const reply = ([first, second]) => [5, ...new Uint8Array(Float32Array.of(second, first).buffer)];
  const onCount = (angle) => Math.fround((360 * Math.round((angle * 2440) / 360)) / 2440);
  const poses = fc
    .tuple(between(70, 200), between(-40, 110), between(-1, 1), between(-1, 1))
    .map(([a, b, da, db]) => [0, 1, 2, 3, 4, 5].map((at) => [a + at * da, b + at * db]))
    .map((list) => list.map((pose) => pose.map(onCount)));
  /** Every pose that the reader reports, when it is fed byte by byte. */
  const heard = (bytes) => {
    const reader = new ReplyReader(v3.joints);
    return bytes.flatMap((byte) => {
      return reader.feed(Uint8Array.of(byte), 1, scalar(0)) > 0 ? [[...reader.degrees]] : [];
    });
  };

  it('are read whole, wherever the stream is split', () => {
    const property = fc.property(poses, (sent) => {
      const bytes = Uint8Array.from(sent.flatMap(reply));
      expect(heard([...bytes])).toEqual(sent);
      for (let cut = 0; cut <= bytes.length; cut++) {
        const reader = new ReplyReader(v3.joints);
        const counts = [bytes.subarray(0, cut), bytes.subarray(cut)].map((part) => {
          return reader.feed(part, part.length, scalar(0));
        });
        expect([counts[0], counts[1], ...reader.degrees]).toEqual(
          [Math.floor(cut / 9), 6 - Math.floor(cut / 9), sent[5]].flat(),
        );
      }
    });
    fc.assert(property, { ...SEEDED, numRuns: 30 });
  });

  it('cost only themselves when one loses a byte', () => {
    const property = fc.property(poses, fc.nat(8), (sent, at) => {
      expect(heard(sent.flatMap(reply).toSpliced(18 + at, 1))).toEqual(sent.toSpliced(2, 1));
    });
    fc.assert(property, SEEDED);
  });

  it('are found again after noise, which moves no angle far', () => {
    const noise = fc.array(fc.oneof(fc.nat(255), fc.constantFrom(0, 5, 66)), { maxLength: 40 });
    const property = fc.property(poses, fc.nat(8), noise, (sent, at, junk) => {
      const read = heard(sent.flatMap(reply).toSpliced(18 + at, 0, ...junk));
      expect(read.slice(-2)).toEqual(sent.slice(-2));
      for (const [first] of read) expect(Math.abs(first - sent[2][0])).toBeLessThan(12);
    });
    fc.assert(property, SEEDED);
  });

  it('are not made of the lone ids from a board that is not set up', () => {
    expect(heard(Array(40).fill(5))).toEqual([]);
  });
});

describe('kinematics', () => {
  it.each([
    [v2, [241, -61], [0, 22.133], [-0.01107, -0.01107], [-0.00451, 0.00451]],
    [v2, [135, 45], [0, 124.664], [-0.06233, -0.06233], [-0.04105, 0.04105]],
    [v3, [168, 12], [19, 35.742], [-0.01557, -0.01557], [-0.06428, 0.06428]],
    [v3, [110, 40], [45.915, 122.524], [-0.05763, -0.04402], [-0.03398, 0.0542]],
    [v3, [97.3, 82.7], [19, 155.001], [-0.04836, -0.04836], [-0.01576, 0.01576]],
  ])('match an independent solution, row %#', (model, degrees, mm, alongX, alongY) => {
    const near = (values, digits) => values.map((value) => expect.closeTo(value, digits));
    const { position, torques } = torquesAt(model, degrees, [1, 0]);
    expect(position.map((value) => 1000 * value)).toEqual(near(mm, 3));
    expect(torques).toEqual(near(alongX, 5));
    expect(torquesAt(model, degrees, [0, 1]).torques).toEqual(near(alongY, 5));
  });

  it('invert, and have the Jacobian of a finite difference, all over each square', () => {
    const models = fc.constantFrom(...Object.values(HAPLY_VERSIONS));
    const property = fc.property(models, between(-0.5, 0.5), between(-0.5, 0.5), (model, u, v) => {
      const arms = new Pantograph(model);
      const place = [model.base / 2 + u * model.travel, model.centreDistance + v * model.travel];
      const degrees = new Float64Array(2);
      expect(arms.anglesFor(place, degrees) && arms.pose(degrees)).toBe(true);
      expect(arms.trust).toBe(1);
      [...arms.jacobian].forEach((slope, at) => {
        arms.pose(degrees.with(at >> 1, degrees[at >> 1] + 1e-6 * (180 / Math.PI)));
        expect((arms.position[at % 2] - place[at % 2]) / 1e-6).toBeCloseTo(slope, 6);
      });
    });
    fc.assert(property, SEEDED);
  });

  it('limit both torques together, and keep them finite, for any angles', () => {
    const [angle, force] = [between(-360, 360), between(-20, 20)];
    const property = fc.property(angle, angle, force, force, (a, b, x, y) => {
      const { torques } = torquesAt(v3, [a, b], [x, y], MAX_TORQUE);
      const free = torquesAt(v3, [a, b], [x, y]).torques;
      const scale = Math.min(1, MAX_TORQUE / Math.max(...free.map(Math.abs)));
      expect(torques).toEqual(free.map((torque) => expect.closeTo(scale * torque, 12)));
    });
    fc.assert(property, SEEDED);
  });

  it.each([
    ['elbows that coincide', v2, [90, 90], false],
    ['elbows too far apart', { ...v3, base: 0.05 }, [180, 0], false],
    ['crossed arms', v3, [60, 120], false],
    ['an angle that is no number', v3, [NaN, 12], false],
    ['forearms nearly in line', v2, [91, 89], true],
  ])('give no torque for %s', (_, model, degrees, posed) => {
    expect(torquesAt(model, degrees, [1, 1])).toMatchObject({ posed, share: 0, torques: [0, 0] });
  });
});

describe('a version with options', () => {
  it('is read in any case and spacing', () => {
    expect(readHaplyModel('Haply V3, Swap ports,reverse_motors,counts=5300/5219,').joints).toEqual([
      { port: 1, motorDirection: 0, encoderDirection: 1, startDegrees: 168, countsPerTurn: 5300 },
      { port: 2, motorDirection: 0, encoderDirection: 1, startDegrees: 12, countsPerTurn: 5219 },
    ]);
  });

  it.each([
    ['haply', /unknown Haply version "haply".*haply-v3, haply-v3-stretched, haply-v2/],
    ['haply-v3,swap', /did you mean "swap-ports"/],
    ['haply-v3,swap-ports,swap-ports', /given twice/],
    ['haply-v3,reverse-motors=no', /takes no value/],
    ['haply-v3,counts', /counts/],
    ['haply-v3,counts=12', /counts.*1000/],
    ['haply-v3,counts=5000/5000/5000', /one number, or two/],
  ])('refuses %s', (text, message) => expect(() => readHaplyModel(text)).toThrow(message));
});
