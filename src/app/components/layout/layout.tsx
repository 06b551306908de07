import { createContext, createPortal, type JSX, type RenderableProps } from 'preact';
import { useContext, useLayoutEffect, useMemo, useState } from 'preact/hooks';
import { useCompact } from './screen.ts';

interface LayoutState {
  readonly compact: boolean;
  readonly bar: HTMLElement | null;
  /** The label of the panel that the user slid in, or '' for none. Undefined until they choose. */
  readonly chosen: string | undefined;
  readonly choose: (label: string) => void;
}

export const LayoutContext = createContext<LayoutState>({
  compact: false,
  bar: null,
  chosen: undefined,
  choose: () => undefined,
});

/** On a small screen it adds a bar, and shows one panel at a time. Each `place` starts afresh. */
export function Layout({ place, children }: RenderableProps<{ place: string }>): JSX.Element {
  const compact = useCompact();
  const [bar, setBar] = useState<HTMLElement | null>(null);
  const [choice, setChoice] = useState<{ place: string; label: string }>();
  useLayoutEffect(() => {
    document.documentElement.classList.toggle('compact', compact);
  }, [compact]);
  const chosen = choice?.place === place ? choice.label : undefined;
  const choose = (label: string): void => setChoice({ place, label });
  return (
    <LayoutContext.Provider value={{ compact, bar, chosen, choose }}>
      {children}
      <footer class="button-bar" ref={setBar} />
    </LayoutContext.Provider>
  );
}

/** Buttons that stand here on a large screen, and in the bar on a small one, in order of `rank`. */
export function BarButtons({ rank, children }: RenderableProps<{ rank: number }>): JSX.Element {
  const { compact, bar } = useContext(LayoutContext);
  const holder = useMemo(() => document.createElement('div'), []);
  useLayoutEffect(() => {
    if (!compact || !bar) return undefined;
    holder.dataset.rank = String(rank);
    const next = [...bar.children].find((it) => Number(it.getAttribute('data-rank')) > rank);
    bar.insertBefore(holder, next ?? null);
    return () => holder.remove();
  }, [compact, bar, holder, rank]);
  return <>{compact ? createPortal(children, holder) : children}</>;
}
