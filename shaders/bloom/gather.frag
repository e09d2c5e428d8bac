// The mean light round each corner of the coarse grid, from nine samples, in 16 bits.
#include LIGHT

uniform float cell;  // pixels
out uint level;

void main() {
    float sum = 0.0;
    for (int tap = 0; tap < 9; tap++) {
        sum += light_at(ivec2((floor(gl_FragCoord.xy) + vec2(tap % 3 - 1, tap / 3 - 1) / 3.0) * cell));
    }
    level = uint(sum / 9.0 * 65535.0);
}
