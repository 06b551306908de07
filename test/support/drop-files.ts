/** Drops files on the page. `contents` has each one's text or bytes under its name. */
export function dropFiles(page, contents) {
  const files = Object.entries(contents).map(([name, data]) => [
    name,
    Buffer.from(data).toString('base64'),
  ]);
  return page.evaluate((encoded) => {
    const dataTransfer = new DataTransfer();
    for (const [name, text] of encoded) {
      dataTransfer.items.add(new File([Uint8Array.from(atob(text), (c) => c.charCodeAt(0))], name));
    }
    const event = new DragEvent('drop', { dataTransfer, bubbles: true, cancelable: true });
    document.querySelector('header').dispatchEvent(event);
  }, files);
}
