/** Those who want to hear of one kind of event. They hear it in the order in which they were added. */
export class Listeners<Event = void> {
  private readonly all = new Set<(event: Event) => void>();

  /** Returns the function that removes the listener again. */
  readonly add = (listener: (event: Event) => void): (() => void) => {
    this.all.add(listener);
    return () => void this.all.delete(listener);
  };

  readonly emit = (event: Event): void => {
    for (const listener of this.all) listener(event);
  };
}
