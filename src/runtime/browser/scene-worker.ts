/** A scene's own thread in the built-in page. */
import { serveNamedScene } from './scene-thread.ts';

serveNamedScene();
