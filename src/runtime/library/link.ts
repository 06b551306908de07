/** The way between a program and its force loop, which runs in a worker or in another process. */
import type { ControlSpecs } from '../../core/controls.ts';
import type { FromSceneThread, ToSceneThread } from '../../engine/scene/scene-thread.ts';
import type { FromEngine, ToEngine } from '../server/engine-server.ts';

export type ToLoop =
  | ToEngine
  /** An answer of the program's own scene, which steps on the program's thread. */
  | { readonly type: 'scene'; readonly id: number; readonly message: FromSceneThread }
  /** Fades the force, frees the devices, and answers with `ended`. */
  | { readonly type: 'end' };

export type FromLoop =
  | FromEngine
  /** For the program's own scene. Without a message, that run of it is over. */
  | { readonly type: 'scene'; readonly id: number; readonly message?: ToSceneThread }
  | { readonly type: 'ended' };

/** What a loop is told as it starts. */
export interface LoopJob {
  /** As `--device` names them. */
  readonly devices: readonly string[];
  readonly controls: ControlSpecs;
}

export interface LinkListener {
  receive(message: FromLoop): void;
  /** The loop is gone, and says no more. */
  lose(reason: string): void;
}

export interface Link {
  /** It copies as `structuredClone` does, and never blocks or throws. */
  send(message: ToLoop): void;
  /** False while a person could not stop the force, as in a hidden tab. */
  mayArm?(): boolean;
  /** Ends the loop's thread or process. */
  end(): void;
}

/** A copy of a declaration that a link can carry: with no functions, and no proxies such as Vue's. */
export function plainCopy<Value>(value: Value): Value {
  if (typeof value !== 'object' || value === null) return value;
  if (Array.isArray(value)) return value.map(plainCopy) as Value;
  const data = Object.entries(value).filter(([, field]) => typeof field !== 'function');
  return Object.fromEntries(data.map(([name, field]) => [name, plainCopy(field)])) as Value;
}

export type StartLoop = (job: LoopJob, listener: LinkListener) => Link;
