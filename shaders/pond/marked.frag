// Sharp marks, over water that was drawn at half the resolution.
#include "../present/doubled.glsl"
#include "over.glsl"

out uint word;

void main() { word = covered(from_word(doubled_at(ivec2(gl_FragCoord.xy)))); }
