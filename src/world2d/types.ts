/** What a scene sees of a world. Units are m, kg, s and rad, with y up and angles anticlockwise. */
import type { ButtonControl, PointControl, Vector } from '../core/live-controls.ts';

export interface BodyPose {
  /** Of the body's origin, m. */
  readonly x?: number;
  /** m */
  readonly y?: number;
  /** rad */
  readonly angle?: number;
}

export interface BodyVelocity {
  /** Of the centre of mass, m/s. */
  readonly vx?: number;
  /** m/s */
  readonly vy?: number;
  /** rad/s */
  readonly spin?: number;
}

export interface BodyMaterial {
  /** The coefficient between two bodies is the root of the product of theirs. The default is 0.5. */
  readonly friction?: number;
  /** From 0, the default, to 1, a perfect bounce. Of two bodies, the bouncier one counts. */
  readonly restitution?: number;
  /** The rate at which the air takes its speed away, 1/s. The default is 0. */
  readonly drag?: number;
}

export interface BodySettings<Data> extends BodyPose, BodyMaterial {
  /** kg. The default is 100 kg for each m² of its area, so a box of 20 mm has 0.04 kg. */
  readonly mass?: number;
  /** It never moves. */
  readonly fixed?: boolean;
  /** It keeps the velocity that you give it, whatever it meets. */
  readonly driven?: boolean;
  /** Any CSS colour. */
  readonly colour?: string;
  /** Anything of your own that belongs to the body. */
  readonly data?: Data;
}

export interface BoxBodySettings<Data> extends BodySettings<Data> {
  /** m */
  readonly width: number;
  /** m */
  readonly height: number;
  /** From the body's origin to the middle of the box, m. The default is none. */
  readonly offset?: Readonly<Vector>;
}

export interface DiscBodySettings<Data> extends BodySettings<Data> {
  /** m */
  readonly radius: number;
}

export interface PolygonBodySettings<Data> extends BodySettings<Data> {
  /** 3 to 64 corners, in order and from the body's origin, m. The outline may be concave. */
  readonly points: readonly Readonly<Vector>[];
}

export interface BodyPush {
  /** N */
  readonly force?: Readonly<Vector>;
  /** Where the force acts, m. The default is the centre of mass. */
  readonly at?: Readonly<Vector>;
  /** N·m */
  readonly torque?: number;
}

/** A rigid body, as the last step left it. */
export interface Body<Data = unknown> extends Required<BodyPose>, Required<BodyVelocity> {
  /** The sine of its angle. */
  readonly sin: number;
  /** The cosine of its angle. */
  readonly cos: number;
  /** kg. It is infinite for a fixed or a driven body. */
  readonly mass: number;
  colour: string;
  data: Data;
  /** Acts during the next step. Calls add up. */
  push(push: BodyPush): void;
  /** Puts it somewhere else at once. What is left out stays as it is. */
  place(pose: BodyPose): void;
  /** What is left out stays as it is. */
  setVelocity(velocity: BodyVelocity): void;
  /** What is left out stays as it is. */
  setMaterial(material: BodyMaterial): void;
}

/** Two bodies that touched in the last step. */
export interface BodyContact<Data = unknown> {
  readonly a: Body<Data>;
  readonly b: Body<Data>;
  /** How fast they were closing before the step, at the fastest of their points, m/s. */
  readonly approach: number;
  /** How fast they were rubbing, at a point that carried load, m/s. */
  readonly slip: number;
}

export interface JointSettings {
  readonly body: Body;
  /** The default is the background. */
  readonly to?: Body;
}

export interface HingeSettings extends JointSettings {
  /** Where the pin is, m. The default is the body's origin. */
  readonly at?: Readonly<Vector>;
  /** The least and the most that it may turn from where it is now, rad. */
  readonly limits?: readonly [least: number, most: number];
}

export interface SliderSettings extends JointSettings {
  /** Any length will do. */
  readonly direction: Readonly<Vector>;
  /** The least and the most that it may slide from where it is now, m. */
  readonly limits?: readonly [least: number, most: number];
}

export interface RopeSettings extends JointSettings {
  /** Where it is tied to the body, m. The default is the body's origin. */
  readonly at?: Readonly<Vector>;
  /** Where its other end is tied, m. */
  readonly anchor: Readonly<Vector>;
  /** m. The default is the distance between its ends. */
  readonly length?: number;
}

export interface Joint {
  /** How far a hinge has turned, rad, or a slider has slid, or a rope's ends are apart, m. */
  readonly position: number;
}

/** An upright rectangle of fluid, or of other ground. You may change a region's members later. */
export interface Region {
  /** Of its middle, m. */
  x: number;
  /** m */
  y: number;
  /** m */
  width: number;
  /** m */
  height: number;
  /** kg/m². A body floats if its mass over its area is less. The default is 0. */
  density: number;
  /** The drag on the handle, and on a body that is wholly inside, N·s/m. The default is 0. */
  damping: number;
  /** On a table, it replaces `tableFriction` for each body whose centre of mass is inside. */
  friction?: number;
  colour: string;
}

export type RegionSettings = Partial<Region> & Pick<Region, 'width' | 'height'>;

export interface HandleSettings {
  /** Of the ball, m. The default is 0.003. */
  readonly radius?: number;
  /** It mixes with a body's as that of another body would. The default is 0.2. */
  readonly friction?: number;
  /** The share of the device's greatest stiffness, or of 1000 N/m if it has none. The default is 0.9. */
  readonly hardness?: number;
  /** The declared term that its force belongs to. */
  readonly term?: string;
  readonly colour?: string;
}

/** A ball with no mass that follows a control, and through which the hand feels the world. */
export interface Handle<Data = unknown> {
  /** Of the ball, m. It stays outside the bodies, while the control sinks into them. */
  readonly position: Readonly<Vector>;
  /** On the hand, N. */
  readonly force: Readonly<Vector>;
  /** The body that it presses hardest on, or holds. */
  readonly touched: Body<Data> | undefined;
  readonly held: Body<Data> | undefined;
  /** Call it once in each tick. While `grip` is pressed, it holds the first body that it touches. */
  apply(control: PointControl, grip?: ButtonControl): void;
  /** Lets go. At the next `apply` the ball starts afresh, where the control is. */
  reset(): void;
}

export interface WorldSettings {
  /** m/s². The default is 9.81. */
  readonly gravity?: number;
  /** Makes it a view from above: gravity presses the bodies on a table with this coefficient. */
  readonly tableFriction?: number;
  /** About how large a body is, m. The default, 0.01, suits bodies of 1 mm to 0.2 m. */
  readonly lengthScale?: number;
}
