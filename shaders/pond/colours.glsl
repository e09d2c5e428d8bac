// The layout of the palettes in `app/scenes/pond/looks.py`: where each ramp starts, and its length.
const int SHADES = 32;        // sunlit: four beds from deep to sandy, then two for fish
const int PLAIN_SHADES = 96;  // otherwise: deep water, then shallows
const ivec2 ROCK = ivec2(192, 20), LEAF = ivec2(212, 24), PETAL = ivec2(236, 4), SKY = ivec2(240, 10);
const int AMBER = 252, WATERLINE = 255;

int shade_of(ivec2 ramp, float light) { return ramp.x + clamp(int(light * float(ramp.y)), 0, ramp.y - 1); }

// From 0 to 1, and evenly spread over any small patch.
float dither(ivec2 pixel) { return fract(dot(vec2(pixel), vec2(0.754878, 0.569840))); }
