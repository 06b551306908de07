/** Something that went wrong. The page shows it until it is dismissed. */
export class Notice {
  text: string | undefined;

  constructor(private readonly changed: () => void) {}

  readonly tell = (text: string | undefined): void => {
    this.text = text;
    this.changed();
  };

  dismiss(): void {
    this.tell(undefined);
  }
}
