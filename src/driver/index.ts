/** The exports of `tactum/driver`: a driver for a user's own device, and a mock to test it on. */
export { defineDriver } from './driver.ts';
export type { DriverHost, OpenDevice, SerialConnection, SocketConnection } from './driver.ts';
export { defineMock } from './mock.ts';
