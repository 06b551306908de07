import type { Area, TrackData } from '../../tracks/index.ts';
import { maths, type SceneContext, type SceneRun } from '../../index.ts';
import { Car } from './car/car.ts';
import { Chassis } from './car/chassis.ts';
import { Gearbox, pedalFor } from './car/gearbox.ts';
import type { CONTROLS, PARAMS, RaceControls, SIGNALS } from './declarations.ts';
import { RESCUE_AFTER_S } from './game/assist.ts';
import { layCourse } from './game/course.ts';
import { keepWithinGrip, THINK_EVERY, type Pedals } from './game/driver.ts';
import { FreeDrive } from './game/free-drive.ts';
import { Race } from './game/race.ts';
import { Circler } from './game/skidpad.ts';
import { clamp } from './maths.ts';
import { PedalFeel } from './pedal-feel.ts';
import { carSnapshot, keySteering, lapSnapshot, type RaceSnapshot } from './snapshot.ts';
import { SteeringFeel } from './steering-feel.ts';
import { Vibration } from './vibration.ts';

type Context = SceneContext<typeof CONTROLS, typeof PARAMS, keyof typeof SIGNALS, undefined>;

type Aims = Record<'steer' | 'pedal' | 'rescue', number>;

/** The clipping meter remembers for about this long, s. */
const CLIPPING_MEMORY_S = 5;

/** The autopilot allows for its hand over this time, s, and by at least this much, rad. */
const GIVE_LAG_S = 0.25;
const LEAST_GIVE = 0.01;

/** One drive, from its start to a restart. */
export class RaceRun implements SceneRun<typeof CONTROLS> {
  readonly car: Car;
  /** There is none on the skidpad, or in free driving. */
  readonly race: Race | undefined;
  readonly free: FreeDrive | undefined;
  readonly steering: SteeringFeel;

  private readonly gearbox: Gearbox;
  private readonly circler: Circler;
  private readonly pedalFeel: PedalFeel;
  private readonly vibration: Vibration | undefined;
  private ticks: number;
  private clipping = 0;
  /** How far the autopilot's hand falls short of its aim, rad. */
  private give = 0;
  private readonly pilotPedals = { effort: NaN };
  private rescueWasPressed = false;

  /** With neither a track nor an area, it is the skidpad. */
  constructor(
    private readonly context: Context,
    track: TrackData | undefined,
    area?: Area,
  ) {
    const { params, dt } = context;
    const car = (this.car = new Car(new Chassis(params, params.holdSpeed > 0), dt));
    car.heldSpeed = params.holdSpeed;
    car.place(0, 0, 0);
    this.race = track && new Race(car, layCourse(track, car.chassis), params, dt);
    this.free = area && new FreeDrive(car, area, params, dt);
    const felt = this.race ?? (this.free && { player: this.free, knock: 0 });
    this.vibration = felt && new Vibration(felt, dt);
    this.gearbox = new Gearbox(car, dt);
    this.circler = new Circler(car);
    this.steering = new SteeringFeel(car, params, dt);
    this.pedalFeel = new PedalFeel(car, this.gearbox, params, dt);
    this.ticks = -Math.round(params.countdown / dt);
  }

  step(controls: RaceControls): void {
    const { car, race, steering, vibration } = this;
    const started = this.ticks++ >= 0;
    this.rescue(controls.rescue.pressed);
    if (started) race?.think(controls.steer);
    this.drive(controls, started);
    car.solve();
    steering.answer(controls.steer);
    this.pedalFeel.answer(controls.pedal);
    vibration?.step();
    if (vibration) controls.rumble.play(vibration.level);
    const clipped = Math.abs(steering.demand) > 1 ? 1 : 0;
    this.clipping += ((clipped - this.clipping) * this.context.dt) / CLIPPING_MEMORY_S;
    // A row holds the state at its own time, with the forces that act from then on.
    this.report();
    if (!started) return;
    car.advance();
    race?.step();
    this.free?.step();
  }

  autopilot(aims: Aims): void {
    const driver = (this.race ?? this.free)?.autopilot;
    if (!driver) {
      aims.steer = this.circler.think().steer;
      aims.pedal = pedalFor(this.circler.effort);
    } else if (this.ticks % THINK_EVERY === 1) this.aimAs(driver, aims);
  }

  snapshot(): RaceSnapshot {
    const { car, race, free, gearbox, steering } = this;
    const { front, speed } = car;
    const idle = car.throttle === 0 && speed < 0.5;
    return {
      time: this.ticks * this.context.dt,
      cars: race?.field.map(({ car, onGrass }) => carSnapshot(car, onGrass)) ?? [
        carSnapshot(car, free?.onGrass),
      ],
      gear: idle ? 0 : gearbox.gear,
      revs: gearbox.revs,
      throttle: Math.abs(car.throttle),
      demand: steering.demand,
      clipping: this.clipping,
      frontGrip: maths.hypot(front.forward, front.sideways) / front.limit,
      keySteering: keySteering(car),
      lap: race && lapSnapshot(race),
      ...(free && { free: { astray: free.astrayFor > 1 } }),
    };
  }

  results(brief = false): Record<string, unknown> {
    const timer = this.race?.player.timer;
    const rounded = (time: number): number => Number(time.toFixed(3));
    return {
      lapTimes_s: timer?.lapTimes.map(rounded) ?? [],
      sectorTimes_s: brief ? undefined : (timer?.sectorTimes.map((all) => all.map(rounded)) ?? []),
      offTrack_s: rounded(timer?.offTrack ?? this.free?.offRoad ?? 0),
      voidLaps: timer?.voidLaps ?? 0,
      position: this.race?.position ?? 1,
      finished: this.race?.player.finished ?? false,
    };
  }

  private aimAs(driver: Pedals & { readonly steer: number }, aims: Aims): void {
    const { race, free, pilotPedals } = this;
    // When the autopilot has only the pedal, a person is steering and needs time to.
    const { steer, pedal } = this.context.controls;
    const steers = pedal.limits.handleTravel < Infinity || steer.limits.handleTravel === Infinity;
    // A hand gives way to the torque, so it learns by how much, and aims that much further.
    const wanted = driver.steer;
    const most = Math.abs(wanted) + LEAST_GIVE;
    this.give +=
      ((aims.steer - steer.position - this.give) * THINK_EVERY * this.context.dt) / GIVE_LAG_S;
    aims.steer = wanted + clamp(this.give, -most, most);
    pilotPedals.effort = driver.effort;
    if (!steers) this.automate(pilotPedals);
    aims.pedal = pedalFor(pilotPedals.effort);
    const driven = race?.player ?? free;
    const isLost = driven !== undefined && driven.astrayFor > 2 * RESCUE_AFTER_S;
    aims.rescue = Number(isLost || (steers && !!free?.autopilot.stuck));
  }

  private drive({ steer, pedal }: RaceControls, started: boolean): void {
    const { car, race, gearbox } = this;
    const { params } = this.context;
    const assist = params.assist === 'on' ? race?.assist : undefined;
    const { maxSteer } = car.chassis.spec;
    car.steer = clamp(steer.position + (assist ? assist.nudge : 0), -maxSteer, maxSteer);
    gearbox.follow(pedal);
    const isBraking = gearbox.effort < 0;
    const finished = race?.player.finished ?? false;
    if (finished) gearbox.effort = -0.3;
    if (finished) keepWithinGrip(car, gearbox);
    else if (params.autoThrottle) this.automate(gearbox);
    else assist?.limit(gearbox);
    gearbox.drive(started && !finished && !params.autoThrottle && isBraking);
  }

  /** Works the throttle and brake for a person who only steers. */
  private automate(pedals: Pedals): void {
    if (this.race) pedals.effort = this.race.assist.effort;
    else if (this.free) pedals.effort = this.free.autopilot.escortEffort;
    else pedals.effort = this.circler.think().effort;
  }

  private rescue(pressed: boolean): void {
    const { race } = this;
    const assisted = this.context.params.assist === 'on';
    const lost = assisted && race !== undefined && race.player.astrayFor > RESCUE_AFTER_S;
    if (lost || (pressed && !this.rescueWasPressed)) {
      if (race) race.player.rescue();
      else if (this.free) this.free.rescue();
      else this.car.place(0, 0, 0);
    }
    this.rescueWasPressed = pressed;
  }

  private report(): void {
    const { car } = this;
    const { signals } = this.context;
    signals.x_m = car.x;
    signals.y_m = car.y;
    signals.yaw_rad = car.yaw;
    signals.speed_mps = car.forward < 0 ? -car.speed : car.speed;
    signals.yaw_rate_radps = car.yawRate;
    // From where the car points to where it goes. Reversing in a straight line is 0.
    signals.slip_angle_rad = car.forward === 0 ? 0 : maths.atan(car.sideways / car.forward);
    signals.lateral_mps2 = car.lateralAcceleration;
    signals.front_force_N = car.front.sideways;
  }
}
