/** A scene thread's messages as text, between the page's sandbox and an engine in Node. */

/** A frame's numbers go as strings, since a limit may be infinite and JSON has no such number. */
export function toWire(message: unknown): string {
  return JSON.stringify(message, (_, value: unknown) =>
    value instanceof Float64Array ? value.join() : value,
  );
}

/** What is no message comes back as a failure. The rest still has to be checked. */
export function fromWire(text: string): unknown {
  try {
    const message = JSON.parse(text) as Record<string, unknown>;
    for (const field of ['readings', 'answer']) {
      const numbers = message[field];
      if (typeof numbers !== 'string') continue;
      message[field] = Float64Array.from(numbers === '' ? [] : numbers.split(','), Number);
    }
    return message;
  } catch {
    return { type: 'failed', message: 'it sent something that is no message' };
  }
}
