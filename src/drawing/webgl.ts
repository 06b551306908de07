const SOFTWARE_RENDERERS = /swiftshader|llvmpipe|software|basic render/i;

/**
 * Opens WebGL 2 on a canvas, and frees all that it holds when the signal aborts. `inSoftware` means
 * that there is no graphics card, so that every triangle and pixel takes time from the force loop.
 */
export function openWebGl(
  canvas: HTMLCanvasElement,
  signal: AbortSignal,
): { gl: WebGL2RenderingContext; inSoftware: boolean } {
  const gl = canvas.getContext('webgl2', { antialias: true });
  if (!gl) {
    throw new Error(
      'this scene needs WebGL 2, which this browser lacks or has turned off. Try turning on ' +
        'graphics acceleration in its settings.',
    );
  }
  // Losing the context frees every buffer and texture at once. A page may have only a few.
  signal.addEventListener('abort', () => gl.getExtension('WEBGL_lose_context')?.loseContext());
  return { gl, inSoftware: isSoftware(gl) };
}

function isSoftware(gl: WebGL2RenderingContext): boolean {
  const about = gl.getExtension('WEBGL_debug_renderer_info');
  const name = String(gl.getParameter(about?.UNMASKED_RENDERER_WEBGL ?? gl.RENDERER));
  return SOFTWARE_RENDERERS.test(name);
}

let hasCard: boolean | undefined;

/** Whether the browser draws with a graphics card. Without one, choose a cheaper way to draw. */
export function hasGraphicsCard(): boolean {
  if (hasCard === undefined) {
    const gl = document.createElement('canvas').getContext('webgl2', { antialias: false });
    hasCard = gl !== null && !isSoftware(gl);
    gl?.getExtension('WEBGL_lose_context')?.loseContext();
  }
  return hasCard;
}
