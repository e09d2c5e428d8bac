// The original's pyramid, which adds a float to each height and truncates the sum toward zero. It lifts dry cells too.
#include "patch.glsl"

uniform ivec2 centre;
uniform ivec2 terraces[6];  // from the peak outward: the float's floor, and 1 if it has a fraction

int raised(int height, ivec2 terrace) {
    int sum = height + terrace.x;
    return sum < 0 ? sum + terrace.y : sum;
}

void main() {
    ivec2 texel = own_texel();
    ivec4 heights = imageLoad(now, texel), earlier = imageLoad(before, texel);
    for (int i = 0; i < 4; i++) {
        ivec2 apart = abs(ivec2(4 * texel.x + i, texel.y) - centre);
        ivec2 terrace = terraces[min(max(apart.x, apart.y), 5)];
        heights[i] = raised(heights[i], terrace);
        earlier[i] = raised(earlier[i], terrace);
    }
    imageStore(now, texel, limited(heights));
    imageStore(before, texel, limited(earlier));
}
