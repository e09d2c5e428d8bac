// For a file that holds both stages of its sprites. What is PASSED goes from the vertices to the fragments.
#ifdef VERTEX
#define PASSED out
uniform vec2 room;

// Each of x and y is -1 or 1.
vec2 own_corner() { return vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2.0 - 1.0; }

void place_corner(vec2 pixel) { gl_Position = vec4(2.0 * pixel / room - 1.0, 0.0, 1.0); }
#else
#define PASSED in
#endif
