// The scenario's own pictures: its sprites, and its map's tiles.

import { hue, lighten } from "./colours.js";
import { decode } from "./dom.js";
import { box } from "./patterns.js";

/** @import {Box, Request} from "./types.js" */

/** @typedef {{image: string, rect: [number, number, number, number], flip: number}} Picture */

const [flipDiagonal, flipY, flipX] = [2, 4, 8];
/** The side, in tiles, of the squares by which placed pictures are filed. */
const square = 16;

/**
 * Fetches images by name. One that is missing or damaged is left out, and drawn some other way.
 * @param {Request} request
 * @param {string[]} names
 */
export async function loadImages(request, names) {
  /** @type {Map<string, ImageBitmap>} */
  const images = new Map();
  await Promise.allSettled(
    [...new Set(names)].map(async (name) => {
      const { data } = await request("image", { name });
      images.set(name, await createImageBitmap(new Blob([decode(data)])));
    }),
  );
  return images;
}

/**
 * Returns the map's own pictures, or null if none can be had.
 * @param {Request} request
 * @param {boolean} anyway Whether colours in place of them all are better than the types of tile.
 */
export async function loadArt(request, anyway) {
  /** @type {{tile: [number, number], pictures: Picture[], placed: string}} */
  const { tile, pictures, placed } = await request("art");
  const images = await loadImages(
    request,
    pictures.map((picture) => picture.image),
  );
  return images.size > 0 || (anyway && pictures.length > 0)
    ? new Art(tile, pictures, images, new DataView(decode(placed).buffer))
    : null;
}

export class Art {
  /**
   * @param {[number, number]} tile
   * @param {Picture[]} pictures
   * @param {Map<string, ImageBitmap>} images
   * @param {DataView} placed
   */
  constructor([across, down], pictures, images, placed) {
    this.images = images;
    this.tilePixels = across;
    /** @type {Map<string, {order: number, picture: Picture, area: Box}[]>} */
    this.squares = new Map();
    for (let at = 0; at < placed.byteLength; at += 12) {
      const picture = pictures[placed.getUint32(at + 8, true)];
      const [x, y] = [placed.getInt32(at, true), placed.getInt32(at + 4, true)];
      /** @type {Box} */
      const area = [x / across, y / down, (x + picture.rect[2]) / across, (y + picture.rect[3]) / down];
      const item = { order: at, picture, area };
      for (const key of squaresOf(area)) {
        if (!this.squares.get(key)?.push(item)) this.squares.set(key, [item]);
      }
    }
  }

  /**
   * @param {CanvasRenderingContext2D} c Whose units are tiles.
   * @param {Box} within
   */
  draw(c, within) {
    const items = new Set(squaresOf(within).flatMap((key) => this.squares.get(key) ?? []));
    const tiles = c.getTransform();
    c.imageSmoothingEnabled = tiles.a < this.tilePixels;
    for (const {
      picture: { image, rect, flip },
      area,
    } of [...items].sort((a, b) => a.order - b.order)) {
      const source = this.images.get(image);
      if (!source) {
        box(
          c,
          lighten(hue((7 * rect[0] + 13 * rect[1] + image.length) % 29), 0.35),
          area[0],
          area[1],
          area[2] - area[0],
          area[3] - area[1],
        );
        continue;
      }
      c.translate((area[0] + area[2]) / 2, (area[1] + area[3]) / 2);
      c.scale((area[2] - area[0]) * (flip & flipX ? -1 : 1), (area[3] - area[1]) * (flip & flipY ? -1 : 1));
      if (flip & flipDiagonal) c.transform(0, 1, 1, 0, 0, 0);
      c.drawImage(source, ...rect, -0.5, -0.5, 1, 1);
      c.setTransform(tiles);
    }
  }
}

/** @param {Box} area */
function squaresOf([left, top, right, bottom]) {
  const keys = [];
  for (let y = Math.floor(top / square); y * square < bottom; y++) {
    for (let x = Math.floor(left / square); x * square < right; x++) keys.push(`${x} ${y}`);
  }
  return keys;
}
