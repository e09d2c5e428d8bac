// One cell of an image that holds four to a texel. A macro, since some drivers cannot pass an image to a function.
#define CELL(image, cell) one_of(imageLoad(image, ivec2((cell).x >> 2, (cell).y)), (cell).x)

int one_of(ivec4 four, int x) {
    ivec2 two = (x & 2) == 0 ? four.xy : four.zw;
    return (x & 1) == 0 ? two.x : two.y;
}

// The height of a steady wave of this intensity, in the heights' units.
vec4 amplitudes(vec4 intensities) { return sqrt(2.0 * max(intensities, 0.0)) * 8192.0; }
