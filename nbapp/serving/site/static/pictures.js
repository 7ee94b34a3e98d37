// What Pillow does for a map's picture. The browser's own decoders answer with promises, which Python cannot await.
import jpeg from "jpeg-js";
import UPNG from "upng-js";

// jpeg-js hands back its file in a Buffer, as under Node.
globalThis.Buffer = { from: (bytes) => Uint8Array.from(bytes) };

// Where the x and y axes go, for each of Exif's orientations.
const TURNS = {
  2: [-1, 0, 0, 1],
  3: [-1, 0, 0, -1],
  4: [1, 0, 0, -1],
  5: [0, 1, 1, 0],
  6: [0, 1, -1, 0],
  7: [0, -1, -1, 0],
  8: [0, -1, 1, 0],
};

function pixels(bytes) {
  if (bytes[0] === 0xff) return jpeg.decode(bytes, { useTArray: true, maxMemoryUsageInMB: 1500 });
  const png = UPNG.decode(bytes.buffer);
  return { ...png, data: new Uint8Array(UPNG.toRGBA8(png)[0]) };
}

function drawn(source, width, height, turn = [1, 0, 0, 1]) {
  const canvas = turn[0] ? new OffscreenCanvas(width, height) : new OffscreenCanvas(height, width);
  const pen = Object.assign(canvas.getContext("2d"), { fillStyle: "white", imageSmoothingQuality: "high" });
  pen.fillRect(0, 0, canvas.width, canvas.height);
  pen.setTransform(...turn, canvas.width / 2, canvas.height / 2);
  pen.drawImage(source, -width / 2, -height / 2, width, height);
  return canvas;
}

// A canvas with the picture upright and on white, or undefined if the file is damaged.
export function decode(file, orientation) {
  try {
    const { width, height, data } = pixels(file.toJs());
    const canvas = new OffscreenCanvas(width, height);
    const colours = new Uint8ClampedArray(data.buffer, data.byteOffset, width * height * 4);
    canvas.getContext("2d").putImageData(new ImageData(colours, width), 0, 0);
    return drawn(canvas, width, height, TURNS[orientation]);
  } catch {
    return undefined;
  }
}

export const resize = (canvas, width, height) => drawn(canvas, width, height);

export const encode = (canvas, quality) =>
  jpeg.encode(canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height), quality).data;
