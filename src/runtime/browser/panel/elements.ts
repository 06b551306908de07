import type { Finding } from '../../../devices/setup/guide.ts';

export type Child = Node | string | false | undefined;

/** Strings become text, never markup. */
export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Partial<HTMLElementTagNameMap[Tag]>,
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children.flatMap((child) => child || []));
  return made;
}

export function button(label: string, press: () => void, className = ''): HTMLButtonElement {
  return element('button', { type: 'button', className, onclick: press }, label);
}

export const row = (...children: Child[]): HTMLElement =>
  element('div', { className: 'row' }, ...children);

export function findingLine({ level, text }: Omit<Finding, 'id'>): HTMLElement {
  const role = level === 'problem' ? 'alert' : null;
  return element('p', { className: `finding ${level}`, role }, text);
}

/** A part that is drawn again only when its data differ, so that it keeps its focus and its typing. */
export class Section<Data> {
  readonly node = element('div', { className: 'section' });
  private drawn: string | undefined;

  constructor(private readonly draw: (data: Data) => Child[]) {}

  /** Returns whether it was drawn again. */
  show(data: Data): boolean {
    const text = JSON.stringify([data]);
    if (text === this.drawn) return false;
    this.drawn = text;
    this.node.replaceChildren(...this.draw(data).flatMap((child) => child || []));
    return true;
  }
}
