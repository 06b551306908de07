import type { ViewFrame } from '../../../view.ts';
import type { TouchParams, TouchSnapshot } from '../declarations.ts';

export type TouchFrame = ViewFrame<TouchSnapshot, TouchParams>;
