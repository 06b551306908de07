import { WebGLRenderer } from 'three';
import { openWebGl } from '../../../view.ts';

export interface Graphics {
  readonly renderer: WebGLRenderer;
  /** The triangles that a frame spends on balls, if they can do with so few. */
  readonly triangles: number;
  /** Sharper than this costs more than anybody gains. */
  readonly maxPixelRatio: number;
}

const WITH_GPU = { triangles: 600_000, maxPixelRatio: 2 };
const IN_SOFTWARE = { triangles: 20_000, maxPixelRatio: 1 };

export function openGraphics(canvas: HTMLCanvasElement, signal: AbortSignal): Graphics {
  const { gl, inSoftware } = openWebGl(canvas, signal);
  const renderer = new WebGLRenderer({ canvas, context: gl, alpha: true });
  renderer.setClearAlpha(0);
  renderer.shadowMap.enabled = true;
  signal.addEventListener('abort', () => renderer.dispose());
  return { renderer, ...(inSoftware ? IN_SOFTWARE : WITH_GPU) };
}
