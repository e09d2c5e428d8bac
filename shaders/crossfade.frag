// Lays a scene's picture out on the whole display, as the scaler would, and mixes it with the display before.
// Colours are 0x00RRGGBB.

layout(r32ui, binding = 0) uniform restrict readonly uimage2D picture;
layout(r32ui, binding = 1) uniform restrict readonly uimage2D before;
uniform vec2 start, shrink;  // where the picture starts among these pixels, and how many of its own make one of them
uniform ivec2 size;          // the picture's
uniform float steepness;     // 1 is bilinear. More keeps a pixel scene's pixels square
uniform uint surround;
uniform uint share;          // of the picture, in 256ths
out uint result;

// Red and blue share one multiply.
uint mixed(uint first, uint second, uint weight) {
    uint outer = (first & 0xff00ffu) * (256u - weight) + (second & 0xff00ffu) * weight;
    uint green = (first & 0xff00u) * (256u - weight) + (second & 0xff00u) * weight;
    return (outer >> 8 & 0xff00ffu) | (green >> 8 & 0xff00u);
}

uint row(ivec2 first, ivec2 second, int y, uint weight) {
    return mixed(imageLoad(picture, ivec2(first.x, y)).x, imageLoad(picture, ivec2(second.x, y)).x, weight);
}

void main() {
    vec2 place = (gl_FragCoord.xy - start) * shrink, whole = floor(place - 0.5);
    uvec2 weight = uvec2(ivec2(clamp((place - whole - 1.0) * steepness + 0.5, 0.0, 1.0) * 256.0 + 0.5));
    ivec2 first = clamp(ivec2(whole), ivec2(0), size - 1), second = clamp(ivec2(whole) + 1, ivec2(0), size - 1);
    uint colour = mixed(row(first, second, first.y, weight.x), row(first, second, second.y, weight.x), weight.y);
    bool is_inside = all(greaterThanEqual(place, vec2(0))) && all(lessThan(place, vec2(size)));
    result = mixed(imageLoad(before, ivec2(gl_FragCoord.xy)).x, is_inside ? colour : surround, share);
}
