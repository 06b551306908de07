/** What `tactum qualify` found. Figures are in SI units, and null where there is none. */
import { z } from 'zod';
import { InputError } from '../../core/errors.ts';
import type { RigSettings } from '../../core/rig.ts';
import { readTextFile } from '../../io/node-files.ts';
import type { Plot } from '../../drawing/charts/svg-plot.ts';

export const REPORT_FORMAT = 'tactum-qualification';
export const REPORT_VERSION = 1;

/** An HTML report carries its JSON after this. */
export const DATA_TAG = `<script type="application/json" id="${REPORT_FORMAT}">`;

const MAX_REPORT_BYTES = 16 * 2 ** 20;

const HANDLE = z.object({
  control: z.string(),
  mass_kg: z.number(),
  damping_Nspm: z.number(),
  friction_N: z.number().nonnegative(),
  /** Where the middle of the stops is, from the calibrated zero. */
  zero_m: z.number().nullable(),
});

/** The part of a report that a later one compares itself with. */
const BASELINE = z.object({
  made: z.string(),
  scene: z.string(),
  device: z.string(),
  handles: z.array(HANDLE),
});

export type Handle = z.infer<typeof HANDLE>;
export type Baseline = z.infer<typeof BASELINE>;

export type Outcome = 'stable' | 'oscillates' | 'falls' | 'is cut off';

export interface Limit {
  readonly name: string;
  readonly unit: string;
  /** The highest value below `unstableAt` that was tried. */
  readonly stableAt: number | null;
  readonly unstableAt: number | null;
  readonly trials: readonly { readonly value: number; readonly outcome: Outcome }[];
}

export interface Corner {
  readonly name: string;
  readonly peakForce_N: number;
  readonly peakSpeed_mps: number;
  /** From peak to peak, at the end. */
  readonly lastMotion_m: number;
  readonly clippedShare: number;
  readonly oscillated: boolean;
  readonly fault: string | null;
}

/** Now, less then. */
export interface Drift {
  readonly control: string;
  readonly friction_N: number;
  readonly zero_m: number | null;
  readonly drifted: boolean;
}

export interface Report extends Baseline {
  readonly format: typeof REPORT_FORMAT;
  readonly version: typeof REPORT_VERSION;
  readonly program: string;
  readonly simulated: boolean;
  readonly seed: number;
  readonly seconds: number;
  /** The scene's parameters that were changed, as they would be typed. */
  readonly params: Readonly<Record<string, string>>;
  readonly rig: RigSettings;
  readonly repeatability: {
    readonly motion: string;
    readonly repeats: number;
    readonly motors: readonly {
      readonly name: string;
      readonly rms_N: number;
      readonly spread_N: number;
      readonly spreadShare: number;
      readonly worst_N: number;
    }[];
  } | null;
  readonly load: Limit | null;
  readonly linkDelay: Limit | null;
  readonly delays: {
    readonly eventToForce_s: number | null;
    readonly worstEventToForce_s: number | null;
    readonly handToForce_s: number | null;
    readonly handToSnapshot_s: number | null;
    readonly modelledEventToPicture_s: number;
  };
  readonly corners: readonly Corner[];
  readonly clipping: {
    readonly ticks: number;
    readonly share: number;
    readonly peakForce_N: number;
  };
  readonly drift: { readonly since: string; readonly handles: readonly Drift[] } | null;
  /** When the "felt wrong" key was pressed in a recording. */
  readonly marks: { readonly file: string; readonly times_s: readonly number[] } | null;
  /** What was not measured, and why. */
  readonly leftOut: readonly string[];
}

export interface Measured<Figures> {
  readonly figures: Figures;
  readonly plots: readonly Plot[];
}

/** Reads an earlier report: the HTML file, or what `--json` printed. */
export function readBaseline(file: string): Baseline {
  const text = readTextFile(file, MAX_REPORT_BYTES);
  // A browser that saves the page again may reorder the attributes or change their quotes.
  const tag = new RegExp(`<script[^<>]{0,200}id=["']?${REPORT_FORMAT}[^<>]{0,200}>([^<]*)`, 'i');
  const json = tag.exec(text)?.[1] ?? text;
  let data: unknown;
  try {
    data = JSON.parse(json);
  } catch {
    if (json !== text || json.includes(REPORT_FORMAT)) {
      throw new InputError(`${file} is a damaged report: its figures are cut off or are not JSON`);
    }
  }
  const header = z
    .object({ format: z.literal(REPORT_FORMAT), version: z.number() })
    .safeParse(data);
  if (!header.success) {
    throw new InputError(`${file} is not a report; give the HTML or the JSON of "tactum qualify"`);
  }
  if (header.data.version > REPORT_VERSION) {
    throw new InputError(
      `${file} is from a newer version of Tactum: its format is ${header.data.version}, and this ` +
        `one reads up to ${REPORT_VERSION}; update Tactum to use it`,
    );
  }
  const parsed = BASELINE.safeParse(data);
  if (parsed.success) return parsed.data;
  const [{ path, message }] = parsed.error.issues;
  throw new InputError(`${file} is a damaged report: ${path.join('.')}: ${message}`);
}
