// Shapes are given by a place's distance outside their edge, in pixels.

// How much of a pixel lies inside.
float inside(float outside) { return clamp(0.5 - outside, 0.0, 1.0); }

float soft(float outside, float reach) { return 1.0 - smoothstep(-reach, reach, outside); }

float outside_box(vec2 place, vec2 halves) {
    vec2 beyond = abs(place) - halves;
    return length(max(beyond, 0.0)) + min(max(beyond.x, beyond.y), 0.0);
}
