// People in the water, for one step. A thread takes one cell of their field, which is four of the water's each way.
//
// WADING  pushes the water along each outline, and harder where that moves.
// Otherwise the water under a body is levelled, so that the body is a wall which holds the surface.
#include "patch.glsl"
#include "bodies/field.glsl"

layout(rgba32i, binding = 3) uniform restrict iimage2D intensity;
uniform int idle, stir;  // heights: the push at rest, and the most that motion adds

// To each side of the outline, in 32nds of the field's cell. A sharper edge would leave the grid's own fine chop.
const int REACH = WADING != 0 ? 90 : 8;
const int BRISK = 32;  // the speed that stirs the most, in 64ths of that cell a step

ivec4 share_of(ivec4 height, ivec4 share) { return (height >> 6) * share + ((height & 63) * share + 32 >> 6); }

// Along one of the four rows, 64 times what lies between the corners.
ivec4 blended(ivec4 corners, int row) {
    ivec2 sides = 8 * corners.xy + (corners.zw - corners.xy) * (2 * row + 1);
    return 8 * sides.x + (sides.y - sides.x) * ivec4(1, 3, 5, 7);
}

int speed_in(ivec2 cell) {
    ivec2 size = abs(body_velocity(cell * ONE) >> 9);
    return min(max(size.x, size.y) + (min(size.x, size.y) >> 1), BRISK);
}

void main() {
    ivec2 cell = own_texel();
    if (any(greaterThanEqual(cell, body_cells))) return;
    ivec4 corners = body_corners(cell);
    int rows = any(lessThan(corners, ivec4(REACH))) ? 4 : 0;
#if WADING
    ivec4 speeds = ivec4(speed_in(cell), speed_in(cell + ivec2(1, 0)), speed_in(cell + ivec2(0, 1)), speed_in(cell + 1));
#endif
    for (int row = 0; row < rows; row++) {
        ivec4 room = blended(corners, row) + 8 >> 4;  // in 128ths
        ivec2 texel = ivec2(cell.x, 4 * cell.y + row);
#if WADING
        ivec4 rim = max(16 * REACH * REACH - room * room, 0) >> 5, push = idle + (stir * blended(speeds, row) >> 11);
        ivec4 added = push * ((rim * rim >> 12) * rim >> 14) >> 10;
        imageStore(now, texel, limited(imageLoad(now, texel) + added * wetness(texel)));
#else
        ivec4 share = clamp(room + 4 * REACH, 0, 8 * REACH);
        imageStore(now, texel, share_of(imageLoad(now, texel), share));
        imageStore(before, texel, share_of(imageLoad(before, texel), share));
        imageStore(intensity, texel, share_of(imageLoad(intensity, texel), share));
#endif
    }
}
