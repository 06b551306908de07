import { html, Markup, type Content } from '../../drawing/markup.ts';
import { DATA_TAG, type Limit, type Report } from './report.ts';
import { amount, percent, summarise, verdictOf } from './summary.ts';
import { drawPlot, type Plot } from '../../drawing/charts/svg-plot.ts';

/** The plots of each part of a report. */
export type Plots = Partial<Record<keyof Report, readonly Plot[]>>;

const STYLE = `
body { max-width: 980px; margin: 32px auto; padding: 0 20px; font: 15px/1.5 system-ui, sans-serif;
  color: #172033; background: #fff; overflow-wrap: anywhere; }
h1 { margin-bottom: 0; } h2 { margin: 36px 0 0; } p { margin: 6px 0 12px; color: #4d5a72; }
table { width: 100%; border-collapse: collapse; font-variant-numeric: tabular-nums; }
th, td { padding: 5px 16px 5px 0; border-bottom: 1px solid #dde2ec; text-align: left;
  vertical-align: top; overflow-wrap: break-word; }
tbody th { white-space: nowrap; } thead th { color: #4d5a72; font-size: 13px; }
.plots { display: grid; grid-template-columns: repeat(auto-fill, minmax(min(460px, 100%), 1fr));
  gap: 0 24px; }
figure { margin: 16px 0 0; break-inside: avoid; } figcaption { font-size: 13px; font-weight: 600; }
path { stroke: #dde2ec; } text { fill: #4d5a72; font-size: 11px; }
svg { overflow: visible; } @media (max-width: 500px) { text { font-size: 16px; } }
polyline { fill: none; stroke-width: 1; stroke-linejoin: round; }`;

function table(heads: readonly string[], rows: readonly (readonly Content[])[]): Markup {
  const cells = rows.map(([name, ...rest]) => {
    return html`<tr>
      <th>${name}</th>
      ${rest.map((cell) => html`<td>${cell}</td>`)}
    </tr>`;
  });
  const head = heads.map((name) => html`<th>${name}</th>`);
  return html`<table>
    <thead>
      <tr>
        ${head}
      </tr>
    </thead>
    <tbody>
      ${cells}
    </tbody>
  </table>`;
}

function section(title: string, how: string, body: Markup, plots: readonly Plot[] = []): Markup {
  return html`<h2>${title}</h2>
    <p>${how}</p>
    ${body}
    <div class="plots">${plots.map(drawPlot)}</div>`;
}

function limitTable({ name, unit, trials }: Limit): Markup {
  const heads = [name, ...trials.map(({ value }) => amount(value, unit))];
  return table(heads, [['The trial', ...trials.map(({ outcome }) => outcome)]]);
}

const milliseconds = (time: number | null): string => amount(time, 'ms', 1000);
const millimetres = (length: number | null): string => amount(length, 'mm', 1000);

function loopSections({ repeatability, load, linkDelay, delays }: Report, plots: Plots): Content {
  const answer = (time: number | null): string =>
    time === null ? 'none seen' : milliseconds(time);
  return [
    repeatability &&
      section(
        'Repeatability',
        `The same motion (${repeatability.motion}), ${repeatability.repeats} times, each with ` +
          'other noise in the sensors. The spread is the standard deviation between runs.',
        table(
          ['Motor', 'Force, rms', 'Spread', 'Share of the force', 'Furthest from the mean'],
          repeatability.motors.map(({ name, rms_N, spread_N, spreadShare, worst_N }) => {
            const [force, spread, worst] = [rms_N, spread_N, worst_N].map((n) => amount(n, 'N'));
            return [name, force, spread, percent(spreadShare), worst];
          }),
        ),
        plots.repeatability,
      ),
    load &&
      section(
        'Load',
        'Raised until a trial fails, with the guard off.',
        limitTable(load),
        plots.load,
      ),
    linkDelay &&
      section('Link', 'The same for the round trip.', limitTable(linkDelay), plots.linkDelay),
    section(
      'Delay',
      'A force counts when the device has reported it, so the way back is included.',
      table(
        ['From and to', 'Delay', 'How it is known'],
        [
          [
            'Event to force',
            milliseconds(delays.eventToForce_s),
            'Measured: the median of six pulses',
          ],
          ['The worst of those', milliseconds(delays.worstEventToForce_s), 'Measured'],
          ...(repeatability
            ? [
                [
                  'Hand to force',
                  answer(delays.handToForce_s),
                  'Measured: a sudden move, to 0.05 N',
                ],
                [
                  'Hand to snapshot',
                  answer(delays.handToSnapshot_s),
                  'Measured: the same, to any change',
                ],
              ]
            : []),
          [
            'Event to picture',
            milliseconds(delays.modelledEventToPicture_s),
            "Modelled, not measured: 2.5 frames at 60 Hz, and the scene's visual delay",
          ],
        ],
      ),
      plots.delays,
    ),
  ];
}

function deviceSections(
  { corners, clipping, handles, drift, marks }: Report,
  plots: Plots,
): Content {
  return [
    section(
      'Corner cases',
      "With the rig as it is set. The last motion is the handle's in the last 0.3 s.",
      table(
        ['Case', 'Peak force', 'Peak speed', 'Clipped', 'Last motion', 'Result'],
        corners.map((corner) => [
          corner.name,
          amount(corner.peakForce_N, 'N'),
          amount(corner.peakSpeed_mps, 'm/s'),
          percent(corner.clippedShare),
          millimetres(corner.lastMotion_m),
          verdictOf(corner),
        ]),
      ),
      plots.corners,
    ),
    section(
      'Clipping',
      'How often a motor was asked for more than it has, in the first run of the scene.',
      table(
        ['Ticks', 'Share', 'Peak force'],
        [[clipping.ticks, percent(clipping.share), amount(clipping.peakForce_N, 'N')]],
      ),
    ),
    section(
      'Friction and zero',
      drift
        ? `Changes are since ${drift.since}.`
        : 'Give this file to --baseline later, to see drift.',
      table(
        [
          'Handle',
          'Mass',
          'Damping',
          'Friction',
          'Zero',
          ...(drift ? ['Friction change', 'Zero change'] : []),
        ],
        handles.map(({ control, mass_kg, damping_Nspm, friction_N, zero_m }) => {
          const change = drift?.handles.find((each) => each.control === control);
          return [
            control,
            amount(mass_kg, 'kg'),
            amount(damping_Nspm, 'N·s/m'),
            amount(friction_N, 'N'),
            millimetres(zero_m),
            ...(change ? [amount(change.friction_N, 'N'), millimetres(change.zero_m)] : []),
          ];
        }),
      ),
    ),
    marks &&
      section(
        'Felt wrong',
        `The moments that were marked in ${marks.file}.`,
        table(
          ['Mark', 'Time'],
          marks.times_s.map((time, at) => [at + 1, `${time} s`]),
        ),
      ),
  ];
}

/** One file that loads nothing and runs nothing. It carries its own JSON, to be a baseline. */
export function renderPage(report: Report, plots: Plots): string {
  const title = `Qualification of ${report.scene}`;
  const device = `${report.device}${report.simulated ? ', simulated' : ''}`;
  const found = Object.entries(summarise(report)).filter(([, text]) => text !== undefined);
  const listed = (values: object): string =>
    Object.entries(values)
      .map(([name, value]) => `${name}=${String(value)}`)
      .join(', ');
  const settings = [
    ['Scene', listed(report.params) || 'Its defaults'],
    ['Rig', listed(report.rig)],
    ['Run', listed({ seconds: report.seconds, seed: report.seed })],
  ];
  const data = JSON.stringify(report).replaceAll('<', '\\u003c');
  return html`<!doctype html>
    <html lang="en">
      <head>
        <meta charset="utf-8" />
        <meta name="viewport" content="width=device-width" />
        <meta
          http-equiv="Content-Security-Policy"
          content="default-src 'none'; style-src 'unsafe-inline'"
        />
        <title>${title}</title>
        ${new Markup(`<style>${STYLE}</style>`)}
      </head>
      <body>
        <h1>${title}</h1>
        <p>Device: ${device}. Made at ${report.made} by Tactum ${report.program}.</p>
        ${table([], found)} ${loopSections(report, plots)} ${deviceSections(report, plots)}
        ${section('Settings', 'What the trials started from.', table([], settings))}
        ${new Markup(`${DATA_TAG}${data}</script>`)}
      </body>
    </html>`.text;
}
