// Stretching along one axis. Each uniform pair is a straight line, as its slope and its value at 0.
#include "pixels.glsl"

uniform vec2 to_source;  // from a display pixel to its place among the picture's
uniform vec2 to_weight;  // from how far that is past one picture pixel to the next one's weight
uniform float last;      // of the picture's pixels. The one beyond it may be loaded, but has no weight

vec4 source_of(vec4 place) { return place * to_source.x + to_source.y; }

uvec4 weight_of(vec4 past) { return uvec4(ivec4(clamp(past * to_weight.x + to_weight.y, 0.0, 256.0))); }
