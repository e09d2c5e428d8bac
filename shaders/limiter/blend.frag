// Draws the limited picture.
#include "blend.glsl"

out uvec4 shown;

void main() { shown = blended(ivec2(gl_FragCoord.xy)); }
