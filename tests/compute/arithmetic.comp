// Applies one function of the shared includes to pairs of integers.
layout(local_size_x = 64) in;
#include "fix15.glsl"
#include "hash.glsl"
#include "galton/ball.glsl"

layout(std430, binding = 0) buffer Pairs { ivec2 pairs[]; };

void main() {
    int a = pairs[gl_GlobalInvocationID.x].x, b = pairs[gl_GlobalInvocationID.x].y;
    int results[] = {
        fix_mul(a, b), fix_div(a, b), fix_sqrt(a), fix_scale(a, b), fix_ratio(a, b), fix_sqrt_small(a),
        int(hash(uint(a))), over_19(a), over_38(a)
    };
    pairs[gl_GlobalInvocationID.x].x = results[FUNCTION];
}
