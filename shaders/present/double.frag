// Doubles a picture. ROWS is 0 for a pixel to a fragment. Otherwise a fragment is four: 1 draws even rows, and 2 odd.
#include "doubled.glsl"

uniform int first_texel;
out uvec4 result;

uint column(int x, int y) { return ROWS == 2 ? mean(coarse_at(x, y), coarse_at(x, y + 1)) : coarse_at(x, y); }

void main() {
    ivec2 here = ivec2(gl_FragCoord.xy);
#if ROWS
    int x = 2 * (here.x - first_texel);
    uint left = column(x, here.y), middle = column(x + 1, here.y);
    result = uvec4(left, mean(left, middle), middle, mean(middle, column(x + 2, here.y)));
#else
    result = uvec4(doubled_at(here));
#endif
}
