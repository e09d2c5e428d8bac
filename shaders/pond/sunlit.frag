// Looks down through the surface at the bed, which is lit through the surface a little way toward the sun.
//
// A breeze, which is only in the picture, keeps a faint net of light moving over still water.
#include "over.glsl"
#include "sun.glsl"
#include "surface.glsl"
#include "sway.glsl"

layout(r32ui, binding = 2) uniform restrict readonly uimage2D under;  // the bed and the fish; alpha is shade
uniform vec2 corner;                                                  // the place at the picture's top left
uniform float unit;                                                   // pixels in a unit of place
uniform float time;                                                   // from 0 to 1 in two minutes
uniform ivec2 room;
out uint word;

const float BEND = 5.5, DEPTH = 9.0;
const vec3 SKY = vec3(0.66, 0.85, 1.0), SUNSHINE = vec3(1.0, 0.97, 0.85);

// Two channels share each multiply. The weight is in 256ths.
uvec2 blend(uvec2 first, uvec2 second, uint weight) {
    return (first * (256u - weight) + second * weight) >> 8 & 0xff00ffu;
}

uvec2 under_texel(ivec2 pixel) {
    uint texel = imageLoad(under, pixel).x;
    return uvec2(texel, texel >> 8) & 0xff00ffu;
}

vec4 under_at(vec2 pixel) {
    ivec2 fixed_point = max(min(ivec2(pixel * 256.0) - 128, 256 * room - 257), 0), first = fixed_point >> 8;
    uvec2 share = uvec2(fixed_point & 255);
    ivec2 pairs = ivec2(blend(blend(under_texel(first), under_texel(first + ivec2(1, 0)), share.x),
                              blend(under_texel(first + ivec2(0, 1)), under_texel(first + 1), share.x), share.y));
    return vec4(pairs.x >> 16, pairs.y & 255, pairs.x & 255, pairs.y >> 16) * (1.0 / 255.0);
}

// The edges of a honeycomb with cells one unit apart. They are brightest where they meet.
float net(vec2 place) {
    const vec2 TILE = vec2(1.0, 1.732);
    vec2 one = abs(fract(place * (1.0 / TILE)) - 0.5) * TILE, other = 0.5 * TILE - one;
    vec2 own = dot(one, one) < dot(other, other) ? one : other;
    float edge = 0.5 - max(own.x, dot(own, 0.5 * TILE)), far = 3.0 * dot(own, own);
    return far * far * far / (1.0 + 16.0 * edge);
}

void main() {
    vec2 pixel = gl_FragCoord.xy;
    vec3 here = surface_at(pixel);
    vec2 slope = here.xy, place = corner + pixel * (1.0 / unit) + 2.0 * BEND * slope;
    vec4 swell = sway(place.x * vec4(0.0043, -0.0091, 0.029, 0.011) + place.y * vec4(0.0103, 0.0052, 0.019, -0.033) +
                      time * vec4(11.0, 14.0, -31.0, 37.0));
    place += 8.0 * swell.xy + 3.4 * swell.wz;
    vec2 seen = pixel + unit * (BEND * slope + 0.3 * swell.zw);
#if FINE
    vec4 ruffle = sway(place.x * vec4(0.013, 0.043, -0.061, 0.039) + place.y * vec4(0.047, -0.018, -0.033, 0.069) +
                       time * vec4(41.0, -47.0, 53.0, 59.0));
    place += 1.5 * ruffle.xy + 0.8 * ruffle.wz;
    slope += 0.035 * (ruffle.xy + ruffle.zw);
    float area = 1.0 + 4.0 * surface_at(seen + DEPTH * unit * SUN.xy).z;
#else
    float area = 1.0 + 4.0 * here.z;
#endif

    vec4 bed = under_at(seen);
    // A line of light that is thinner than a pixel is spread over one.
    float blur = fwidth(area), focus = 1.04 * inversesqrt(area * area + 0.08 + 0.1 * blur * blur) - 1.0;
    float glow = (0.42 * focus + (0.5 + 0.25 * swell.x) * net(place * (1.0 / 27.0))) * (1.0 - 0.8 * bed.a);
    vec3 colour = bed.rgb + glow * (0.55 * bed.rgb + vec3(0.21, 0.21, 0.14));

    // Slopes that face the sun mirror a brighter sky, and at one angle the sun itself.
    float facing = dot(slope, SUN.xy / -0.75);
    float mirrored = 0.025 + 0.015 * swell.y + max(facing, 0.0) * (0.16 + 0.3 * facing);
    colour = mix(colour * (1.0 + 0.42 * min(facing, 0.0)), SKY, mirrored);
    vec2 miss = slope + 0.72 * SUN.xy;
    float glint = 1.0 / (1.0 + 170.0 * dot(miss, miss));
    word = covered(min(colour + SUNSHINE * (glint * (0.35 + 1.3 * glint)), 1.0));
}
