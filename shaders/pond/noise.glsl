#include "hash.glsl"

// Four numbers from 0 to 1 for each square of a grid.
vec4 chances(vec2 square, uint salt) {
    ivec2 whole = ivec2(square);
    return unpackUnorm4x8(hash(uint(whole.x) * 0x9e3779b9u + uint(whole.y) * 0x85ebca6bu + salt));
}

// Four independent noises, on a grid that is turned so that it does not show.
vec4 noise(vec2 place) {
    place = mat2(0.8, 0.6, -0.6, 0.8) * place;
    vec2 square = floor(place), share = smoothstep(0.0, 1.0, place - square);
    return mix(mix(chances(square, 0u), chances(square + vec2(1, 0), 0u), share.x),
               mix(chances(square + vec2(0, 1), 0u), chances(square + 1.0, 0u), share.x), share.y);
}
