// A scene's picture, with the people who are in it.
#include "colour.glsl"
#include "silhouette.glsl"

layout(r32ui, binding = 0) uniform restrict readonly uimage2D picture;
uniform vec3 background, second;
out uint word;

void main() {
    vec3 colour = from_word(imageLoad(picture, ivec2(gl_FragCoord.xy)).x);
    word = to_word(with_silhouette(colour, gl_FragCoord.xy, 0.7 * background, second, 0.62));
}
