// Scales the picture onto the display, turned, dimmed and letterboxed. Loads outside the picture give black.
//
// SHARP   blends only the display pixels that straddle two picture pixels, so that all of those look equally wide.
// CRT     adds scan lines, a phosphor mask and a vignette.
// PANEL   lays a panel of text over it.
// DIRECT  writes to a window rather than to an integer image.
layout(r32ui, binding = 0) uniform restrict readonly uimage2D picture;

uniform ivec2 origin, x_axis, y_axis;  // from the framebuffer's pixels to the upright display's
uniform ivec2 corner;                  // of the picture, on the upright display
uniform vec2 shrink;                   // picture pixels in a display pixel
uniform uint brightness;               // 0 to 256

#if PANEL
layout(r32ui, binding = 1) uniform restrict readonly uimage2D panel;  // 0xAARRGGBB
uniform ivec2 panel_corner;
#endif

#if DIRECT
out vec4 result;
#else
out uint result;
#endif

// Red and blue share one multiply; `share` runs from 0 to 256.
uint blend(uint from, uint to, uint share) {
    uint outer = (from & 0xff00ffu) * (256u - share) + (to & 0xff00ffu) * share;
    uint green = (from & 0xff00u) * (256u - share) + (to & 0xff00u) * share;
    return (outer >> 8 & 0xff00ffu) | (green >> 8 & 0xff00u);
}

uint colour_at(ivec2 pixel) { return imageLoad(picture, pixel).x; }

uint scaled(ivec2 place) {
#if SHARP
    vec2 start = vec2(place) * shrink;
    ivec2 first = ivec2(floor(start + 0.001));
    uvec2 share = uvec2(clamp(1.0 - (vec2(first + 1) - start) / shrink, 0.0, 1.0) * 256.0 + 0.5);
    return blend(blend(colour_at(first), colour_at(first + ivec2(1, 0)), share.x),
                 blend(colour_at(first + ivec2(0, 1)), colour_at(first + 1), share.x), share.y);
#else
    return colour_at(ivec2(floor((vec2(place) + 0.5) * shrink)));
#endif
}

uint on_a_tube(uint colour, ivec2 place) {
    vec2 source = (vec2(place) + 0.5) * shrink;
    vec2 off_centre = source / vec2(imageSize(picture)) - 0.5;
    // A scan line needs two display rows, or it beats against them.
    float off_line = abs(fract(shrink.y > 0.5 ? float(place.y) * 0.5 : source.y - 0.5 * shrink.y) - 0.5);
    float light = (1.0 - 1.7 * off_line * off_line) * (1.0 - 0.6 * dot(off_centre, off_centre));
    uint phosphor = 0xff0000u >> 8 * (abs(place.x) % 3);
    return blend(0u, blend(colour & phosphor, colour, 224u), uint(max(light, 0.0) * 256.0));
}

void main() {
    ivec2 upright = origin + int(gl_FragCoord.x) * x_axis + int(gl_FragCoord.y) * y_axis;
    uint colour = scaled(upright - corner);
#if CRT
    colour = on_a_tube(colour, upright - corner);
#endif
#if PANEL
    uint over = imageLoad(panel, upright - panel_corner).x;
    colour = blend(colour, over, (over >> 24) + (over >> 31));
#endif
    colour = blend(0u, colour, brightness);
#if DIRECT
    result = vec4(unpackUnorm4x8(colour).bgr, 1.0);
#else
    result = colour;
#endif
}
