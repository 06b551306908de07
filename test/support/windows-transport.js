/** A module hook that has the built program open its serial ports as it does on Windows. */
export async function load(url, context, nextLoad) {
  if (!url.endsWith('/node-port.js')) return nextLoad(url, context);
  const source = `
    import * as real from '${url}?real';
    export * from '${url}?real';
    export const nodePort = (path) => real.nodePort(path, 'win32');
    console.error('Using the Windows transport.');`;
  return { format: 'module', source, shortCircuit: true };
}
