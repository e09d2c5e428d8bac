// The balls as a density, through the palette's ramp.
#include "../density.glsl"

uint ball_index(ivec2 pixel) { return uint(GLOW_START) + uint(light_at(pixel) * float(255 - GLOW_START)); }
