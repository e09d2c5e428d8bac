// What stands above the water, as a layer of premultiplied 0xAARRGGBB.
#include "../colour.glsl"

layout(r32ui, binding = 1) uniform restrict readonly uimage2D over;

uint covered(vec3 water) {
    uint word = imageLoad(over, ivec2(gl_FragCoord.xy)).x;
    return to_word(from_word(word) + water * (1.0 - float(int(word >> 24)) * (1.0 / 255.0)));
}
