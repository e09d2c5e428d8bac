// People in the water, for one step. A thread takes one cell of their field, which is four of the water's each way.
//
// Under a body the water keeps only a share of its height. With none, the body is a wall that holds the surface.
// Along its outline the water is pushed, and harder where that moves.
#include "patch.glsl"
#include "bodies/field.glsl"

uniform int kept;        // in 256ths
uniform int idle, stir;  // heights: at rest, and the most that motion adds

const int RIM = 90, SHORE = 8;  // to each side of the outline, in 32nds of the field's cell
const int BRISK = 32;           // the speed that stirs the most, in 64ths of that cell a step

ivec4 share_of(ivec4 height, ivec4 share) { return (height >> 8) * share + ((height & 255) * share + 128 >> 8); }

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
#if STIRRED
    ivec4 speeds = ivec4(speed_in(cell), speed_in(cell + ivec2(1, 0)), speed_in(cell + ivec2(0, 1)), speed_in(cell + 1));
#endif
    int rows = min(min(corners.x, corners.y), min(corners.z, corners.w)) < (STIRRED != 0 ? RIM : SHORE) ? 4 : 0;
    for (int row = 0; row < rows; row++) {
        ivec4 room = blended(corners, row) + 8 >> 4;  // in 128ths
        ivec4 share = 256 - ((256 - kept) * clamp(4 * SHORE - room, 0, 8 * SHORE) >> 6), added = ivec4(0);
        ivec2 texel = ivec2(cell.x, 4 * cell.y + row);
#if STIRRED
        ivec4 rim = max(16 * RIM * RIM - room * room, 0) >> 5;
        added = ((idle + (stir * blended(speeds, row) >> 11)) * ((rim * rim >> 12) * rim >> 14) >> 10) * wetness(texel);
#endif
        imageStore(now, texel, limited(share_of(imageLoad(now, texel), share) + added));
        imageStore(before, texel, share_of(imageLoad(before, texel), share));
    }
}
