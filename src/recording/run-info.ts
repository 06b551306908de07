import { embeddedAssets } from '../core/assets.ts';
import { isKnob, type Channel } from '../core/device.ts';
import { declaredResults } from '../core/results.ts';
import type { Engine } from '../engine/engine.ts';
import type { RunEvent, RunInfo } from './format.ts';
import { revisionOf } from './revisions.ts';

export function runtimeName(): string {
  return globalThis.process?.versions?.node
    ? `Node ${process.versions.node} ${process.arch}`
    : globalThis.navigator.userAgent;
}

/** JSON would write an endless travel as null. */
function withFiniteTravel<Spec extends object>(spec: Spec): Spec {
  return 'travel' in spec && spec.travel === Infinity
    ? { ...spec, travel: Number.MAX_VALUE }
    : spec;
}

/** How an engine was opened. `scene` is a built-in name, or a file's. */
export function describeRun(scene: string, { options, columns }: Engine): RunInfo {
  const { plan, overrides, settings, seed, thread } = options;
  const nameOf = (channel: Channel): string => {
    const device = plan.devices.find(({ channels }) => channels.includes(channel));
    return device ? `${device.name}: ${channel.spec.name}` : channel.spec.name;
  };
  return {
    scene,
    revision: revisionOf(scene),
    seed,
    params: overrides,
    rig: settings,
    controls: Object.fromEntries(
      Object.entries(options.scene.controls).map(([name, spec]) => [name, withFiniteTravel(spec)]),
    ),
    columns,
    results: declaredResults(options.scene),
    assets: embeddedAssets(options.scene.assets),
    devices: plan.devices.map(({ name, channels, calibration }) => {
      return {
        name,
        channels: channels.map(({ spec }) => (isKnob(spec) ? withFiniteTravel(spec) : spec)),
        calibration,
      };
    }),
    bindings: Object.fromEntries(
      Object.entries(plan.bindings).map(([name, channels = []]) => [name, channels.map(nameOf)]),
    ),
    real: plan.real ?? false,
    ownThread: thread !== undefined,
    clip: false,
    runtime: runtimeName(),
  };
}

/** The set-up once an event has happened. */
export function afterEvent(run: RunInfo, event: RunEvent): RunInfo {
  if (event.type === 'params') return { ...run, params: event.overrides };
  if (event.type === 'rig') return { ...run, rig: event.rig };
  if (event.type === 'restart') return { ...run, seed: event.seed };
  return run;
}
