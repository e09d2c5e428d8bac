// Draws the limited picture, and keeps it finely for the next. COPY takes it as it is asked for.
#include "blend.glsl"

layout(location = 0) out uint shown;
layout(location = 1) out uvec2 kept;

void main() {
    ivec2 pixel = ivec2(gl_FragCoord.xy);
#if COPY
    ivec3 fine = asked(pixel) << 8;
#else
    ivec3 fine = blended(pixel);
#endif
    ivec3 levels = to_levels(fine);
    shown = uint(levels.r << 16 | levels.g << 8 | levels.b);
    kept = uvec2(fine.r << 16 | fine.g, fine.b);
}
