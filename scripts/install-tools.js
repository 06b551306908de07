// Installs the tests' system tools ahead of time. `npm test` says which are still missing.
import './shared.js';
import { ensureBoardTools, ensureChromium, ensurePython } from './system-tools.js';

ensureBoardTools();
ensureChromium();
ensurePython();
