/** Finds the two joints of a five-bar among the ready devices. */
import { fitsPlane, type ControlSpecs } from '../../core/controls.ts';
import type { Channel, Device } from '../../core/device.ts';
import type { Bindings } from '../../core/rig.ts';
import { matchControls, type Candidate } from '../manager/match.ts';
import type { LinkClock } from '../transport/link.ts';
import { FiveBar, JoinedBoards } from './five-bar.ts';
import type { FiveBarSettings } from './settings.ts';

/** A joint has a motor and a known zero, which an endless knob has not. */
function isJoint({ spec }: Channel): boolean {
  const turns = spec.radius !== undefined && spec.travel < Infinity;
  return spec.kind === 'motion' && spec.dimensions === 1 && turns && spec.maxForce > 0;
}

/**
 * The five-bar, if the scene has a use for one and two joints are there. Plain handles go before
 * boards with another role, and of the two, the one with the lower id is on the left.
 */
function findFiveBar(
  settings: FiveBarSettings | undefined,
  controls: ControlSpecs,
  candidates: readonly Candidate[],
): FiveBar | undefined {
  if (!settings || !Object.values(controls).some(fitsPlane)) return undefined;
  const isOther = ({ role = 'handle' }: Candidate): number => Number(role !== 'handle');
  const joints = candidates
    .filter(({ role }) => role !== 'vibration')
    .toSorted((a, b) => isOther(a) - isOther(b) || a.identity.localeCompare(b.identity, 'en'))
    .flatMap(({ channels }) => channels.filter(isJoint))
    .slice(0, 2);
  if (joints.length < 2) return undefined;
  return new FiveBar(settings, settings.switches.includes('swap') ? joints.toReversed() : joints);
}

/** Offers the five-bar's tip in place of its joints. If no control takes it, they are handles again. */
export function matchWithFiveBar(
  controls: ControlSpecs,
  candidates: readonly Candidate[],
  settings: FiveBarSettings | undefined,
): { bindings: Bindings; fiveBar?: FiveBar } {
  const fiveBar = findFiveBar(settings, controls, candidates);
  if (fiveBar) {
    const others = candidates.map((candidate) => {
      return {
        ...candidate,
        channels: candidate.channels.filter((each) => !fiveBar.joints.includes(each)),
      };
    });
    const bindings = matchControls(controls, [
      { identity: '', channels: [fiveBar.tip] },
      ...others,
    ]);
    if (Object.values(bindings).flat().includes(fiveBar.tip)) return { bindings, fiveBar };
  }
  return { bindings: matchControls(controls, candidates) };
}

/** The devices of a rig, with those that hold the five-bar's joints as one. */
export function joinBoards(
  fiveBar: FiveBar,
  devices: readonly Device[],
  clock: LinkClock,
): Device[] {
  const boards = devices.filter(({ channels }) =>
    channels.some((each) => fiveBar.joints.includes(each)),
  );
  return [
    new JoinedBoards(fiveBar, boards, clock),
    ...devices.filter((each) => !boards.includes(each)),
  ];
}
