// An animated GIF that loops. A frame holds only the pixels that changed, in its own 255 commonest colours.
export class Gif {
  static CLEAR = 255; // the index of a pixel that stays as it was
  parts = [];

  add(canvas, seconds) {
    const { width, height } = canvas;
    const pixels = new Uint32Array(canvas.getContext("2d").getImageData(0, 0, width, height).data.buffer);
    const word = (number) => [number & 255, number >> 8];
    const letters = (text) => [...text].map((letter) => letter.charCodeAt(0));
    const size = [...word(width), ...word(height)];
    if (!this.shown) {
      const loop = [0x21, 0xff, 11, ...letters("NETSCAPE2.0"), 3, 1, 0, 0, 0];
      this.parts.push(Uint8Array.from([...letters("GIF89a"), ...size, 0x70, 0, 0, ...loop]));
      this.shown = new Uint32Array(pixels.length);
    }
    const { palette, indices } = Gif.quantise(pixels, this.shown);
    this.shown = pixels;
    // Players slow down a frame of less than 2 hundredths of a second.
    const timing = [0x21, 0xf9, 4, 0b101, ...word(Math.max(Math.round(100 * seconds), 2)), Gif.CLEAR, 0];
    this.parts.push(Uint8Array.from([...timing, 0x2c, 0, 0, 0, 0, ...size, 0x87, ...palette, 8]));
    const codes = Gif.compress(indices);
    for (let start = 0; start < codes.length; start += 255) {
      const block = codes.slice(start, start + 255);
      this.parts.push(Uint8Array.from([block.length, ...block]));
    }
    this.parts.push(Uint8Array.of(0));
  }

  blob() {
    return new Blob([...this.parts, Uint8Array.of(0x3b)], { type: "image/gif" });
  }

  // Colours that agree in their first five bits share a bin, and a rare bin takes the nearest common one.
  static quantise(pixels, shown) {
    const binOf = (pixel) => ((pixel >> 3) & 31) | ((pixel >> 6) & (31 << 5)) | ((pixel >> 9) & (31 << 10));
    const sums = new Uint32Array(4 << 15); // for each bin: red, green, blue, count
    for (let place = 0; place < pixels.length; place++) {
      const pixel = pixels[place];
      if (pixel === shown[place]) continue;
      const at = 4 * binOf(pixel);
      for (let channel = 0; channel < 3; channel++) sums[at + channel] += (pixel >> (8 * channel)) & 255;
      sums[at + 3]++;
    }
    const count = (bin) => sums[4 * bin + 3];
    const colour = (bin) => [0, 1, 2].map((channel) => Math.round(sums[4 * bin + channel] / count(bin)));
    const bins = [...Array(1 << 15).keys()].filter(count).sort((a, b) => count(b) - count(a));
    const colours = bins.slice(0, Gif.CLEAR).map(colour);
    const nearest = new Uint8Array(1 << 15);
    for (const bin of bins) {
      const [red, green, blue] = colour(bin);
      const distances = colours.map(([r, g, b]) => (r - red) ** 2 + (g - green) ** 2 + (b - blue) ** 2);
      nearest[bin] = distances.indexOf(Math.min(...distances));
    }
    const indices = new Uint8Array(pixels.length).fill(Gif.CLEAR);
    for (let place = 0; place < pixels.length; place++) {
      if (pixels[place] !== shown[place]) indices[place] = nearest[binOf(pixels[place])];
    }
    const palette = new Uint8Array(3 * 256);
    palette.set(colours.flat());
    return { palette, indices };
  }

  // LZW, with codes that grow from 9 bits to 12.
  static compress(indices) {
    const [RESET, END, FULL] = [256, 257, 4096];
    const table = new Uint16Array(FULL << 8); // the code of a known string followed by one more index
    const bytes = [];
    let [next, bits, pending, pendingBits] = [END + 1, 9, 0, 0];
    const write = (code) => {
      pending |= code << pendingBits;
      for (pendingBits += bits; pendingBits >= 8; pendingBits -= 8, pending >>= 8) bytes.push(pending & 255);
      if (next >= 1 << bits && bits < 12) bits++;
    };
    write(RESET);
    let known = indices[0];
    for (let place = 1; place < indices.length; place++) {
      const longer = (known << 8) | indices[place];
      if (table[longer]) {
        known = table[longer];
        continue;
      }
      write(known);
      known = indices[place];
      if (next < FULL) table[longer] = next++;
      else {
        write(RESET);
        table.fill(0);
        [next, bits] = [END + 1, 9];
      }
    }
    write(known);
    write(END);
    if (pendingBits) bytes.push(pending);
    return bytes;
  }
}
