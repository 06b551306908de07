import { COMPILED } from './compiled.ts';

const module = new WebAssembly.Module(Uint8Array.from(atob(COMPILED), (at) => at.charCodeAt(0)));

/** A fresh copy of the compiled library. The functions that `pins` leaves out do nothing. */
export function loadLibrary(pins = {}) {
  const idle = WebAssembly.Module.imports(module).map(({ name }) => [name, () => 0]);
  const imports = { pins: { ...Object.fromEntries(idle), ...pins } };
  const { exports } = new WebAssembly.Instance(module, imports);
  exports.__wasm_call_ctors();
  return exports;
}
