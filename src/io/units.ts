/** The units that a table's headings may name, by the SI unit that they are converted to. */

/** The size of each unit, by its loose name. Under '' is what a heading without a unit means. */
export type Units = Readonly<Record<string, number>>;

function sized(size: number, names: string): Units {
  return Object.fromEntries(names.split(' ').map((name) => [name, size]));
}

export const UNITS: Readonly<Record<string, Units>> = {
  s: { s: 1, sec: 1, seconds: 1, ms: 1e-3 },
  m: { m: 1, mm: 1e-3, cm: 1e-2 },
  rad: { rad: 1, radians: 1, deg: Math.PI / 180, degrees: Math.PI / 180 },
  '': { '': 1 },
};

/** A column in one of these is often a copy, so it gives way to one in the units above. */
export const OTHER_UNITS: Readonly<Record<string, Units | undefined>> = {
  s: {
    ...sized(60, 'min minutes'),
    ...sized(1, 'secs second'),
    ...sized(1e-3, 'msec millis milliseconds'),
    ...sized(1e-6, 'us μs usec micros microseconds'),
    ...sized(1e-9, 'ns nanos nanoseconds'),
  },
  m: {
    ...sized(1, 'meter meters metre metres'),
    ...sized(1e-2, 'centimeters centimetres'),
    ...sized(1e-3, 'millimeters millimetres'),
    ...sized(1e-6, 'um μm microns'),
    ...sized(0.0254, 'in inch inches'),
    ...sized(0.3048, 'ft foot feet'),
    ...sized(0.9144, 'yd yards'),
  },
  rad: {
    ...sized(1, 'radian'),
    ...sized(1e-3, 'mrad'),
    ...sized(Math.PI / 180, 'degree degs'),
    ...sized(2 * Math.PI, 'rev revs revolutions turns'),
  },
};
