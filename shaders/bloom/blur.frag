// One way of a blur with a sharp peak and a long skirt, as light spreads in a lens.
layout(r32ui, binding = 6) uniform restrict readonly uimage2D levels;
uniform ivec2 way;
out uint level;

const int REACH = 6;
const uint WEIGHTS[REACH + 1] = uint[](52u, 40u, 26u, 16u, 10u, 7u, 3u);  // both sides sum to 256

void main() {
    uint sum = 0u;
    for (int off = -REACH; off <= REACH; off++) {
        sum += WEIGHTS[abs(off)] * imageLoad(levels, ivec2(gl_FragCoord.xy) + off * way).x;
    }
    level = sum >> 8;
}
