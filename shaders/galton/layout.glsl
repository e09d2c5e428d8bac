// Where the board stands, in the picture's pixels: see app/scenes/galton/view/layout.py.
#include "../edges.glsl"

uniform vec2 board_origin, board_zoom;
uniform float last_bin, spout, bins_top, gone, base;

float pitch() { return 38.0 * board_zoom.x; }

// From a ball's fix15 place.
vec2 in_picture(ivec2 at) { return board_origin + (vec2(at) / 32768.0 - vec2(320.0, 0.0)) * board_zoom; }

// Balls come out from behind the spout, and fade as they enter the bins.
float presence(float y) { return clamp(y - spout, 0.0, 1.0) * clamp((gone - y) / (gone - bins_top), 0.0, 1.0); }
