import { CALL } from '../../core/calls.ts';
import type { ControlSpec, PointSpec } from '../../core/controls.ts';
import { quote } from '../../core/errors.ts';
import { createFeel, FEEL, MAX_TABLE_POINTS, TABLE } from '../../core/feel.ts';
import type {
  AxisControl,
  ButtonControl,
  ForceTable,
  PointControl,
  RumbleControl,
  Vector,
} from '../../core/live-controls.ts';
import { scalar } from '../../core/scalar.ts';
import { tableForce } from '../../haptics/force-table.ts';
import { ASKED, SENSED } from '../frames.ts';
import { showOnly } from './loggable.ts';
import { MotionWriter, type ControlFrames, type ControlWriter } from './motion-writer.ts';

class AxisWriter extends MotionWriter<number> implements AxisControl {
  private readonly spare = createFeel();

  get position(): number {
    return this.sensed[SENSED.position];
  }

  get velocity(): number {
    return this.sensed[SENSED.velocity];
  }

  wall(wall: Parameters<AxisControl['wall']>[0]): void {
    this.checker.admit(CALL.wall, wall);
    this.normal[0] = wall.fills === 'below' ? 1 : -1;
    this.addWall(wall);
  }

  table(table: ForceTable): void {
    this.checker.admit(CALL.table, table);
    const count = table.forces?.length;
    let sum = count - table.from - table.spacing;
    for (let index = 0; index < count; index++) sum -= table.forces[index];
    if (!Number.isFinite(sum)) this.checker.refuse(CALL.table, table);
    if (count < 2 || count > MAX_TABLE_POINTS || table.spacing <= 0) {
      throw new RangeError(`a table needs 2 to ${MAX_TABLE_POINTS} forces and a spacing above 0`);
    }
    const { asked, position } = this;
    const feel = asked[FEEL.table + TABLE.count] > 0 ? this.spare : asked;
    feel[FEEL.table + TABLE.count] = count;
    feel[FEEL.table + TABLE.from] = table.from;
    feel[FEEL.table + TABLE.spacing] = table.spacing;
    feel[FEEL.table + TABLE.repeat] = table.repeat ? 1 : 0;
    feel.set(table.forces, FEEL.table + TABLE.forces);
    this.force[0] = tableForce(feel, scalar(position)).value;
    this.report(this.termIndex(table.term));
    if (feel === asked) return;
    // The servo holds one table, so another becomes a force and a spring at the newest position.
    const half = table.spacing / 2;
    const before = tableForce(feel, scalar(position - half)).value;
    const fall = before - tableForce(feel, scalar(position + half)).value;
    asked[FEEL.bias] += this.force[0];
    asked[FEEL.stiffness] += fall / table.spacing;
    asked[FEEL.anchor] += (fall / table.spacing) * position;
  }

  protected load(value: number): void {
    this.vector[0] = value;
  }
}

class PointWriter extends MotionWriter<Readonly<Vector>> implements PointControl {
  private readonly place = { x: 0, y: 0, z: 0 };
  private readonly motion = { x: 0, y: 0, z: 0 };
  private readonly flatness: Float64Array;

  constructor(name: string, spec: PointSpec, frames: ControlFrames) {
    super(name, spec, frames);
    this.flatness =
      spec.dimensions === 2 ? Float64Array.of(1) : (frames.inPlane ?? Float64Array.of(0));
  }

  get inPlane(): boolean {
    return this.flatness[0] === 1;
  }

  get position(): Readonly<Required<Vector>> {
    return this.unpack(this.place, SENSED.position);
  }

  get velocity(): Readonly<Required<Vector>> {
    return this.unpack(this.motion, SENSED.velocity);
  }

  wall(wall: Parameters<PointControl['wall']>[0]): void {
    this.checker.admit(CALL.wall, wall);
    this.load(wall.normal);
    const x = this.vector[0];
    const y = this.vector[1];
    const z = this.vector[2];
    const length = Math.sqrt(x * x + y * y + z * z);
    if (length === 0) throw new RangeError("a wall's normal cannot be zero");
    this.normal[0] = x / length;
    this.normal[1] = y / length;
    this.normal[2] = z / length;
    this.addWall(wall);
  }

  /** For an effect: see `pushLead`. */
  lead(force: Readonly<Vector>): void {
    this.load(force);
    for (let axis = 0; axis < 3; axis++) this.asked[ASKED.lead + axis] += this.vector[axis];
  }

  protected load(value: Readonly<Vector>): void {
    if (!(value as unknown)) return void this.vector.fill(NaN);
    this.vector[0] = value.x;
    this.vector[1] = value.y;
    this.vector[2] = value.z ?? 0;
  }

  private unpack(into: Required<Vector>, at: number): Required<Vector> {
    into.x = this.sensed[at];
    into.y = this.sensed[at + 1];
    into.z = this.sensed[at + 2];
    return into;
  }
}

class ButtonWriter implements ButtonControl, ControlWriter {
  constructor(private readonly frames: ControlFrames) {}

  get pressed(): boolean {
    return this.frames.sensed[SENSED.position] >= 0.5;
  }

  reset(): void {
    this.frames.asked.fill(0);
  }

  beginTick(): void {}

  endTick(): void {}
}

class RumbleWriter implements RumbleControl, ControlWriter {
  constructor(
    private readonly name: string,
    private readonly frames: ControlFrames,
  ) {}

  play(level: number): void {
    const { asked } = this.frames;
    asked[FEEL.rumble] = Math.max(asked[FEEL.rumble], Math.min(level, 1));
    if (Number.isNaN(asked[FEEL.rumble])) {
      const shown = (level as unknown) === undefined ? 'missing' : quote(level);
      throw new TypeError(`in ${this.name}.play, the level is ${shown}, and not a number`);
    }
  }

  reset(): void {
    this.beginTick();
    this.endTick();
  }

  beginTick(): void {
    this.frames.asked[FEEL.rumble] = 0;
  }

  endTick(): void {
    this.frames.signals[0] = this.frames.asked[FEEL.rumble];
  }
}

const MOTION_MEMBERS = ['position', 'velocity', 'limits'];

export function createWriter(
  name: string,
  spec: ControlSpec,
  frames: ControlFrames,
): ControlWriter {
  switch (spec.kind) {
    case 'linear':
    case 'rotary':
      return showOnly(new AxisWriter(name, spec, frames), MOTION_MEMBERS);
    case 'point':
      return showOnly(new PointWriter(name, spec, frames), MOTION_MEMBERS);
    case 'button':
      return showOnly(new ButtonWriter(frames), ['pressed']);
    case 'rumble':
      return showOnly(new RumbleWriter(name, frames), []);
  }
}
