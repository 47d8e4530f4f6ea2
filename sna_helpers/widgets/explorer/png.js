// Paints the SVG that browser.py sends, and answers with a PNG.

function initialize({ model }) {
  model.on("msg:custom", async (svg) => {
    const image = new Image();
    image.src = `data:image/svg+xml,${encodeURIComponent(svg)}`;
    await image.decode();
    const canvas = new OffscreenCanvas(2 * image.width, 2 * image.height);
    canvas.getContext("2d").drawImage(image, 0, 0, canvas.width, canvas.height);
    const png = await canvas.convertToBlob({ type: "image/png" });
    model.send({}, undefined, [await png.arrayBuffer()]);
  });
}

export default { initialize, render() {} };
