/** scripts/build-browser.js makes this module. Each part loads when it is first asked for. */
declare module 'tactum:worker-code' {
  /** loop-worker.ts as the text of one script, which has no built-in scene. */
  export function loopCode(): Promise<string>;
  /** The text that gives it this scene, and goes before it. */
  export function sceneCode(name: string): Promise<string>;
}
