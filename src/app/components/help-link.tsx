import type { JSX } from 'preact';
import '../styles/help-link.css';

/** Opens the manual in another tab, so that the scene and its devices stay as they are. */
export function HelpLink({ stopForce }: { stopForce: () => void }): JSX.Element {
  // A hidden tab stops the force too, but a browser may open the link in a window beside this one.
  return (
    <a
      class="help-link"
      href="./help/index.html"
      target="_blank"
      aria-label="Help"
      onClick={stopForce}
      onAuxClick={stopForce}
    >
      <span>Help</span>
    </a>
  );
}
