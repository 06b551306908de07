// Installs the tests' system tools ahead of time. `npm test` says which are still missing.
import './shared.js';
import {
  ensureBoardTools,
  ensureChromium,
  ensureLibraryTools,
  ensurePython,
} from './system-tools.js';

ensureBoardTools();
ensureLibraryTools();
ensureChromium();
ensurePython();
