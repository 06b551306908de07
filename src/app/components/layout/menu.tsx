import type { JSX, RenderableProps } from 'preact';
import { useEffect, useRef } from 'preact/hooks';
import { Icon, type IconName } from './icon.tsx';

interface Props {
  readonly label: string;
  readonly icon?: IconName;
  /** Whether it holds the place that is shown. */
  readonly current?: boolean;
  readonly onToggle?: (open: boolean) => void;
}

/** It closes on a choice, a click elsewhere or Esc, and when the focus leaves it. */
export function Menu(props: RenderableProps<Props>): JSX.Element {
  const { label, icon, current, onToggle, children } = props;
  const menu = useRef<HTMLDetailsElement>(null);
  useEffect(() => {
    const close = (event: Event): void => {
      const details = menu.current;
      const summary = details?.querySelector('summary');
      const target = event.target as Node;
      if (!details?.open || !summary) return;
      if (event instanceof KeyboardEvent && event.key !== 'Escape') return;
      if (event.type === 'click' && summary.contains(target)) return;
      if (event.type === 'focusin' && details.contains(target)) return;
      if (details.contains(document.activeElement)) summary.focus();
      details.open = false;
    };
    const listening = new AbortController();
    for (const type of ['click', 'keydown', 'focusin']) addEventListener(type, close, listening);
    return () => listening.abort();
  }, []);
  return (
    <details
      class="menu"
      ref={menu}
      onToggle={({ currentTarget }) => onToggle?.(currentTarget.open)}
    >
      <summary class={current ? 'current' : undefined}>
        {icon && <Icon name={icon} />}
        {label}
      </summary>
      <div>{children}</div>
    </details>
  );
}
