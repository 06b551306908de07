import { createPortal, type JSX, type RenderableProps } from 'preact';
import { useEffect, useLayoutEffect, useRef } from 'preact/hooks';
import { isForField } from '../../devices/manual/keyboard.ts';
import { undo } from '../shell/undo.ts';

/** A row under the page. The page shrinks to make room, so it never covers a control. */
export function MessageStrip({ children }: RenderableProps<object>): JSX.Element {
  const strip = (
    <section class="message-strip" aria-label="Messages" aria-live="polite">
      {children}
    </section>
  );
  return createPortal(strip, document.body);
}

interface MessageProps {
  /** The first is the main one. */
  readonly lines: readonly string[];
  readonly failed?: boolean;
  /** Its first control takes the focus, which goes back when the message goes. */
  readonly takesFocus?: boolean;
}

/** Its children are its controls. */
export function Message(props: RenderableProps<MessageProps>): JSX.Element {
  const { lines, failed, takesFocus, children } = props;
  const box = useRef<HTMLDivElement>(null);
  const origins = useRef<Element[]>([]);
  useLayoutEffect(() => {
    if (!takesFocus || box.current?.contains(document.activeElement)) return;
    origins.current = keyboardPath;
    box.current?.querySelector<HTMLElement>('select, button')?.focus();
  }, [takesFocus, lines[0]]);
  useLayoutEffect(() => {
    const element = box.current;
    return () => {
      if (element?.contains(document.activeElement)) returnFocus(origins.current);
    };
  }, []);
  return (
    <div ref={box} class={failed ? 'failed' : undefined} role={failed ? 'alert' : undefined}>
      {/* It may scroll, so the keyboard must reach it. */}
      <div class="lines" tabIndex={0}>
        {lines.map((line, at) => (
          <p key={at}>{line.replace(/(?<![.?…])$/, '.')}</p>
        ))}
      </div>
      <div class="controls">{children}</div>
    </div>
  );
}

/** Where a key was last pressed outside the strip, and all round it. A pointer empties it. */
let keyboardPath: Element[] = [];

export function followKeyboard(signal: AbortSignal): void {
  const options = { capture: true, signal };
  addEventListener('pointerdown', () => (keyboardPath = []), options);
  const note = (event: Event): void => {
    const path = event.composedPath().filter((target) => target instanceof Element);
    if (!path.some((element) => element.matches('.message-strip'))) keyboardPath = path;
  };
  addEventListener('keydown', note, options);
}

export function isByKeyboard(): boolean {
  return keyboardPath.length > 0;
}

/** To the control that had it, or if that is gone or disabled, to the nearest one. */
function returnFocus(path: readonly Element[]): void {
  const CONTROL = ':is(button, select, summary):not(:disabled)';
  for (const element of path) {
    const control = element.matches(CONTROL) ? element : element.querySelector(CONTROL);
    if (control instanceof HTMLElement && control.isConnected) return control.focus();
  }
}

export function UndoMessage({ text }: { text: string }): JSX.Element {
  useEffect(() => {
    const press = (event: KeyboardEvent): void => {
      const isUndo = (event.ctrlKey || event.metaKey) && !event.shiftKey && event.key === 'z';
      if (isUndo && !event.repeat && !isForField(event)) void undo.run();
    };
    addEventListener('keydown', press);
    return () => removeEventListener('keydown', press);
  }, []);
  const problems = undo.problem === undefined ? [] : [`It could not be undone: ${undo.problem}`];
  return (
    <Message lines={[text, ...problems]} failed={problems.length > 0} takesFocus={isByKeyboard()}>
      <button class="primary" onClick={() => void undo.run()}>
        Undo
      </button>
      <button onClick={() => undo.clear()}>Dismiss</button>
    </Message>
  );
}
