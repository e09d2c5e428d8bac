// Keeps boids off people. One that a body has covered goes on until it finds the edge.
#include "beads/heading.glsl"
#include "bodies/field.glsl"

uniform int body_scale;  // the field's cells in a pixel, in fix15
uniform int body_turn;

BodyWall wall_by(ivec2 place) { return body_wall(ivec2(fix_mul(place.x, body_scale), fix_mul(place.y, body_scale))); }

// It turns away harder as it comes nearer, and at the last only slides along the outline.
ivec2 round_bodies(ivec2 place, ivec2 velocity) {
    BodyWall wall = wall_by(place);
    ivec2 way = heading_of(wall.slope).way * int(wall.slope != ivec2(0)) << 3;
    int near = min(BODY_REACH - wall.room >> 2, ONE), closing = -fix_mul(velocity.x, way.x) - fix_mul(velocity.y, way.y);
    near = near * near >> 15;
    int push = fix_mul(body_turn, near) + fix_mul(max(closing, 0), near * near >> 15);
    return ivec2(fix_mul(way.x, push), fix_mul(way.y, push));
}
