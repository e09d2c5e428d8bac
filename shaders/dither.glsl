// A true-colour picture as palette indices, by ordered dithering of each channel between its two nearest levels.
layout(r32ui, binding = 2) uniform restrict readonly uimage2D picture;
layout(r32ui, binding = 3) uniform restrict readonly uimage2D levels;  // [channel, value]: see app/postfx/vga_dither.py

uint layer_index(ivec2 pixel) {
    int across = pixel.x ^ pixel.y, down = pixel.y;
    uint threshold = uint((across & 1) << 3 | (down & 1) << 2 | (across & 2) | (down & 2) >> 1) * 16u + 8u;
    uint colour = imageLoad(picture, pixel).x, index = 0u;
    for (int channel = 0; channel < 3; channel++) {
        uint entry = imageLoad(levels, ivec2(colour >> 16 - 8 * channel & 255u, channel)).x;
        index |= (entry >> 16 > threshold ? entry >> 8 : entry) & 255u;
    }
    return index;
}
