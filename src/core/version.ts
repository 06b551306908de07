/** The same as in package.json, which a browser cannot read. A test compares them. */
export const VERSION = '0.1.0';
