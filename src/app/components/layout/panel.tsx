import type { JSX, RenderableProps } from 'preact';
import { useContext, useId } from 'preact/hooks';
import { Icon, type IconName } from './icon.tsx';
import { BarButtons, LayoutContext } from './layout.tsx';

interface Props {
  /** One word, for its button and for a screen reader. */
  readonly label: string;
  readonly icon: IconName;
  /** An `aside` stands beside the stage, and a `section` wherever its class puts it. */
  readonly as?: 'aside' | 'section';
  readonly class?: string;
  /** On a small screen, it is open until the user chooses otherwise. One panel at most has this. */
  readonly openAtFirst?: boolean;
  /** Its content holds no state, and is not drawn while it is out of sight. */
  readonly lazy?: boolean;
}

/** A part of the page that is always shown on a large screen, and slides in on a small one. */
export function Panel(props: RenderableProps<Props>): JSX.Element {
  const { label, icon, as: Tag = 'aside', openAtFirst = false, lazy, children } = props;
  const { compact, chosen, choose } = useContext(LayoutContext);
  const id = useId();
  const open = chosen === undefined ? openAtFirst : chosen === label;
  const toggle = ({ detail: clicks }: MouseEvent): void => {
    choose(open ? '' : label);
    // The bar comes last in the page, so the keyboard would have to go backwards to reach it.
    if (!open && clicks === 0) setTimeout(() => document.getElementById(id)?.focus());
  };
  const hidden = compact && !open;
  return (
    <>
      <Tag
        id={id}
        class={`${props.class ?? ''} ${compact && open ? 'slid-in' : ''}`}
        aria-label={label}
        hidden={hidden}
        tabIndex={compact ? 0 : undefined}
      >
        {!(hidden && lazy) && children}
      </Tag>
      {compact && (
        <BarButtons rank={Tag === 'aside' ? 2 : 1}>
          <button aria-expanded={open} aria-controls={id} onClick={toggle}>
            <Icon name={icon} />
            {label}
          </button>
        </BarButtons>
      )}
    </>
  );
}
