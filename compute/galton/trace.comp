// Runs a copy of ball 0 ahead of `step.comp`, to note where it will be after each step.
// `path` is a ring, indexed by age.
layout(local_size_x = 1) in;

#include "life.glsl"

layout(std430, binding = 1) restrict buffer Path { ivec2 path[PATH_LENGTH]; };
uniform int steps;

void main() {
    Ball ball = load(ivec2(0));
    for (int done = 0; done < steps; done++) {
        path[max(ball.age, 0) % PATH_LENGTH] = ball.at;
        advance(ball, step_key(done));
    }
    path[max(ball.age, 0) % PATH_LENGTH] = ball.at;
}
