// Empties the dry cells, where `stable` would leave a height standing for ever.
#include "patch.glsl"

void main() {
    ivec2 texel = own_texel();
    ivec4 wet = wetness(texel);
    imageStore(now, texel, imageLoad(now, texel) * wet);
    imageStore(before, texel, imageLoad(before, texel) * wet);
}
