/** The panel has a surface of its own, which is light or dark as the page's `color-scheme` is. */
export const STYLE = `
:host { all: initial; display: block; color-scheme: inherit; }
:host([hidden]) { display: none; }
:host([floating]) {
  position: fixed; z-index: 2147483647; top: 8px; right: 8px; width: min(320px, 100vw - 16px);
}
@media (max-width: 420px) { :host([floating]) { width: auto; left: 8px; } }
:host([floating]) section { max-height: calc(100dvh - 16px); overflow-y: auto; }
* { box-sizing: border-box; margin: 0; }
section {
  --line: color-mix(in srgb, CanvasText 28%, Canvas);
  padding: 0 12px 8px; border: 1px solid var(--line); border-radius: 12px;
  font: 14px/1.4 system-ui, sans-serif; color: CanvasText; background: Canvas;
  overflow-wrap: anywhere;
}
header { position: sticky; top: 0; padding: 4px 0; background: Canvas; font-weight: 600; }
header .section { margin-top: 6px; }
header button { flex: 1; }
.row { display: flex; flex-wrap: wrap; gap: 6px; }
.row:not(:empty), .finding, .card, label, progress, form > :is(input, small) { margin-top: 8px; }
.card { padding: 10px; border: 1px solid var(--line); border-radius: 8px; }
.card[role='dialog']:focus { outline: none; }
summary { padding: 4px 0; cursor: pointer; }
label, progress, form > small, input:not([type='checkbox']) { display: block; width: 100%; }
input { font: inherit; }
input[type='checkbox'] { margin-right: 6px; }
button {
  min-height: 34px; padding: 4px 10px; border: 1px solid var(--line); border-radius: 8px;
  font: inherit; color: inherit; background: color-mix(in srgb, CanvasText 8%, Canvas);
  cursor: pointer;
}
.primary { border-color: transparent; color: #1a1200; background: #ffb547; }
.stop { border-color: transparent; color: white; background: #c62635; }
:disabled, [aria-disabled='true'] { opacity: 0.45; cursor: default; }
:focus-visible { outline: 2px solid CanvasText; outline-offset: 1px; }
.finding { padding-left: 8px; border-left: 4px solid #1f9d6c; }
.warning { border-color: #e09a1f; }
.problem { border-color: #e5484d; }
@media (pointer: coarse) {
  button { min-height: 44px; }
  summary { padding: 12px 0; }
}
`;
