/** Turns the time column of a hand-motion file into seconds from the start of a run. */
import { InputError, quote } from '../../core/errors.ts';
import type { Warn } from '../../core/user-files.ts';
import type { Column, WantedColumn } from '../../io/headings.ts';
import { OTHER_UNITS, UNITS } from '../../io/units.ts';

export const TIME: WantedColumn = {
  name: 'time_s',
  stems: ['time'],
  units: UNITS.s,
  // The last stem lets a unit stand alone, as Arduino's `millis` does.
  otherStems: ['elapsedtime', 'elapsed', 'timestamp', 'unixtime', 'datetime', 'date', 't', ''],
  otherUnits: { ...OTHER_UNITS.s, '': 1 },
};

/** A first row later than this, s, was stamped by a clock that was running already. */
const LONGEST_WAIT_S = 600;
/** A wait longer than this, s, is kept, and pointed out. */
const USUAL_WAIT_S = 10;

/** Unix time in the years 2001 to 2096, s. Its size alone shows its unit. */
const UNIX_S = { min: 1e9, max: 4e9 };
const UNIX_UNITS = ['s', 'ms', 'us', 'ns'];

const DAY_S = 86_400;

/** Perhaps a date, then h:mm:ss or mm:ss.f, and perhaps AM or PM and a time zone. */
const CLOCK = new RegExp(
  String.raw`^(?:(?<date>\w+[-/. ]\w+,?[-/. ]\d+|\d+ days?),?[ T_]+)?` +
    String.raw`(?:(?<hours>\d\d?):|(?=\d+:\d\d[.,]))(?<minutes>[0-5]?\d):` +
    String.raw`(?<seconds>[0-5]\d(?:[.,]\d+)?) ?(?<half>[AP]M)? ?` +
    String.raw`(?:Z|UTC|GMT)?(?:(?<sign>[+-])(?<zoneHours>\d\d):?(?<zoneMinutes>\d\d)?)?$`,
  'i',
);

type Where = (row: number) => string;

/** The seconds since the first row, if the column holds dates or times of day. */
export function readClock(column: Column, where: Where, warn: Warn): Float64Array | undefined {
  const { heading, cells } = column;
  if (!CLOCK.test(cells[0])) return undefined;
  let [day, before, dateBefore] = [0, 0, ''];
  const stamps = Float64Array.from(cells, (cell, row) => {
    const refuse = (right: string): never => {
      throw new InputError(`${where(row)}: ${heading} is ${quote(cell)}, but ${right}`);
    };
    const parts = CLOCK.exec(cell)?.groups ?? refuse(`must be a time such as ${quote(cells[0])}`);
    const { date = '' } = parts;
    const time = timeOfDay(parts);
    // Whether 1/2/2024 is in January does not matter: a clock that falls back has passed midnight.
    if (/^\d{4}[-/.]\d+[-/.]\d+$/.test(date)) day = daysOf(date);
    else if (row > 0 && time < before - DAY_S / 2) day++;
    else if (row > 0 && date !== dateBefore) refuse('must be on the day of the row above it');
    [before, dateBefore] = [time, date];
    return day * DAY_S + time;
  });
  warn(`${where(0)}: times are counted from ${quote(cells[0])}`);
  return fromFirst(stamps, 1);
}

function timeOfDay(parts: Readonly<Record<string, string | undefined>>): number {
  const { hours = 0, minutes, seconds = '', half, sign, zoneHours = 0, zoneMinutes = 0 } = parts;
  const hour = half ? (+hours % 12) + (/p/i.test(half) ? 12 : 0) : +hours;
  const zone = (sign === '-' ? -1 : 1) * (60 * +zoneHours + +zoneMinutes);
  return 60 * (60 * hour + Number(minutes) - zone) + Number(seconds.replace(',', '.'));
}

/** The Gregorian calendar, with each year begun in March so that its leap day comes last. */
function daysOf(date: string): number {
  const [year, month, day] = date.split(/\D/).map(Number);
  const [years, months] = month < 3 ? [year - 2001, month + 9] : [year - 2000, month - 3];
  const leapDays = Math.floor(years / 4) - Math.floor(years / 100) + Math.floor(years / 400);
  return 365 * years + leapDays + Math.floor((153 * months + 2) / 5) + day;
}

/** `values` are the column's numbers, in its own unit. */
export function secondsFromStart(
  { heading, cells, scale, unit }: Column,
  values: Float64Array,
  where: Where,
  warn: Warn,
): Float64Array {
  const [first] = values;
  const unix = UNIX_UNITS.findIndex((_, at) => {
    return first / 1000 ** at >= UNIX_S.min && first / 1000 ** at < UNIX_S.max;
  });
  if (unix >= 0 && (unit === '' || first * scale >= UNIX_S.max)) {
    warn(`${where(0)}: ${heading} is read as Unix time in ${UNIX_UNITS[unix]}, from ${cells[0]}`);
    return fromFirst(values, 1000 ** -unix);
  }
  if (unit === '') {
    throw new InputError(
      `${where(0)}: ${quote(heading)} has no unit: did you mean "time_s"? Or call it time_ms`,
    );
  }
  if (first * scale > LONGEST_WAIT_S) {
    warn(`${where(0)}: ${heading} starts at ${cells[0]}, so times are counted from there`);
    return fromFirst(values, scale);
  }
  if (first * scale > USUAL_WAIT_S) {
    warn(`${where(0)}: ${heading} starts at ${cells[0]}, and the hand rests until then`);
  }
  return values.map((value) => value * scale);
}

/** To the microsecond, which is all that a double holds of a Unix time. */
function fromFirst(stamps: Float64Array, scale: number): Float64Array {
  return stamps.map((stamp) => Math.round((stamp - stamps[0]) * scale * 1e6) / 1e6);
}
