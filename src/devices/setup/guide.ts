/** How calibration, zeroing and the doctor talk to a person, in the page or in a terminal. */

export interface Prompt {
  /** Stays the same whatever the wording, such as `hold-left`. */
  readonly id: string;
  /** One or two sentences that say what to do. */
  readonly text: string;
  /** The answer is the `id` of one. Without these and `typed`, the person only says "go on". */
  readonly choices?: readonly { readonly id: string; readonly label: string }[];
  /** The answer is a line of text, and this is offered. */
  readonly typed?: string;
  /** The `id` of the choice to select at first. */
  readonly offered?: string;
  /** In place of `offered` where a person must choose: the choice of a script that does not. */
  readonly assumed?: string;
}

export interface Guide {
  /** Rejects with the signal's reason once that has aborted. */
  ask(prompt: Prompt): Promise<string>;
  /** Whether a prompt's answer was given beforehand, so that asking again would not change it. */
  isGiven?(id: string): boolean;
  /** What is going on while there is nothing to answer. `progress` runs from 0 to 1. */
  say(text: string, progress?: number): void;
  /** The stop key. Whatever was going on ends at zero force, and rejects with its reason. */
  readonly signal: AbortSignal;
}

/** One line of what a task found. */
export interface Finding {
  /** Stays the same whatever the wording, such as `motor-power-off`. */
  readonly id: string;
  readonly level: 'good' | 'warning' | 'problem';
  /** With the remedy, if there is anything to do. */
  readonly text: string;
  /** The rig's settings that make the simulated device like the one that was measured. */
  readonly rig?: Readonly<Record<string, number>>;
}
