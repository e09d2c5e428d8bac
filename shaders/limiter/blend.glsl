// A pixel as it is asked for, and as it is shown: moved from what was shown before by some share of the way.
layout(r32ui, binding = 0) uniform restrict readonly uimage2D picture;
layout(rg32ui, binding = 1) uniform restrict readonly uimage2D before;  // levels in 256ths: red and green, then blue
layout(r32f, binding = 2) uniform restrict readonly image2D shares;     // at the corners of the cells
uniform ivec2 size;
uniform vec2 before_start, before_scale, before_size;  // the picture before may have had another place and size
uniform int brightness;                                // in 256ths

ivec3 asked(ivec2 pixel) {
    int word = int(imageLoad(picture, pixel).x);
    return (ivec3(word >> 16, word >> 8, word) & 255) * brightness >> 8;
}

float share_at(ivec2 corner) { return imageLoad(shares, corner).x; }

// In 256ths of a level, or a slow blend would stall.
ivec3 blended(ivec2 pixel) {
    vec2 centre = vec2(pixel) + 0.5, place = centre * (float(CELLS) / vec2(size)), within = fract(place);
    ivec2 cell = ivec2(place);
    vec2 left = vec2(share_at(cell), share_at(cell + ivec2(0, 1)));
    vec2 right = vec2(share_at(cell + ivec2(1, 0)), share_at(cell + 1));
    vec2 rows = mix(left, right, within.x);
    vec2 earlier = before_start + centre * before_scale, nearest = clamp(earlier, vec2(0), before_size - 0.01);
    uvec2 words = imageLoad(before, ivec2(nearest)).xy;
    vec3 old = vec3(ivec3(words.x >> 16, words.x & 0xffffu, words.y));
    return ivec3(mix(old, vec3(asked(pixel) << 8), earlier == nearest ? mix(rows.x, rows.y, within.y) : 1.0) + 0.5);
}

ivec3 to_levels(ivec3 fine) { return fine + 128 >> 8; }
