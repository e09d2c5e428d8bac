// A plate, turned and scaled, over the room. A LENS shows a circle of it within a metal rim.
// llvmpipe filters slowly, so there the plate is twice as fine, and its NEAREST texel is blended in integers.
#include "materials.glsl"

layout(binding = 1) uniform sampler2D plate;
layout(r32ui, binding = 1) uniform restrict readonly uimage2D room;
layout(r32ui, binding = 0) uniform restrict readonly uimage2D plate_bits;
uniform vec2 way, plate_size;
uniform float texels;  // to a pixel
uniform vec3 clip;
out uint word;

void main() {
    vec2 off = gl_FragCoord.xy - clip.xy;
    vec2 place = 0.5 * plate_size + vec2(dot(off, way), dot(off, vec2(-way.y, way.x))) * texels;
    uint behind = imageLoad(room, ivec2(gl_FragCoord.xy)).x;
#if NEAREST
    uint bits = imageLoad(plate_bits, ivec2(place + 0.25)).x, clear = 256u - (bits >> 24) - (bits >> 31);
    behind = ((behind & 0xff00ffu) * clear & 0xff00ff00u | (behind & 0xff00u) * clear & 0xff0000u) >> 8;
    word = ((bits & 255u) << 16 | bits & 0xff00u | bits >> 16 & 255u) + behind;
#else
    vec4 machine = textureLod(plate, place / plate_size, 0.0);
    vec3 colour = from_word(behind);
#if LENS
    float far = length(off), rim = 0.045 * clip.z + 1.0, across = (far - clip.z) / rim;
    if (far > 1.16 * clip.z) discard;
    vec3 within = (machine.rgb + colour * (1.0 - machine.a)) * (1.0 - 0.3 * smoothstep(0.8, 1.0, far / clip.z));
    colour *= 1.0 - mix(0.6, 0.3, daylight) * soft(length(off + LAMP * 0.03 * clip.z) - 1.04 * clip.z, 0.085 * clip.z);
    vec3 metal = polished(brass(), dot(off, LAMP) / far * clamp(2.4 * across - 1.0, -1.0, 1.0));
    colour = mix(mix(colour, metal, inside(far - clip.z - rim)), within, inside(far - clip.z));
#else
    colour = machine.rgb + colour * (1.0 - machine.a);
#endif
    word = to_word(colour);
#endif
}
