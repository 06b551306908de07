/** The sandbox's code for a scene that imports `tactum/world2d`. Box2D more than doubles its size. */
import * as world2d from '../../../world2d/index.ts';
import './main.ts';
import { ENTRY_POINTS } from './program.ts';

ENTRY_POINTS.set('tactum/world2d', world2d);
