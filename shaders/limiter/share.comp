// Sets the share of the way that the shown picture moves towards the one asked for, at each corner of the cells.
//
// Without HOLD, it follows the judging of the picture asked for, and slows what flashes in an offending window.
// With HOLD, it follows the trial of that blend, and stops every window that would still offend.
#include "grid.glsl"

layout(local_size_x = 32) in;
layout(std430, binding = 4) restrict writeonly buffer Shares { float shares[CELLS][CELLS][4]; };  // each cell's corners
layout(std430, binding = 2) restrict buffer Alarm { uint alarm; };

struct Corner {
    float need;   // the greatest nearby, of late
    float lag;    // the blend's time constant
    float grace;  // the time until it starts to let go
};
layout(std430, binding = 3) restrict buffer Corners { Corner corners[]; };

const int REACH = 3;  // cells, over which a need tapers
const float FORGETTING = 1.5, GRACE = 0.4, LETTING_GO = 0.25, LEAST_LAG = 0.004;  // seconds

bool touches_offence(ivec2 corner) {
    uint columns = 0u;
    for (int y = max(corner.y - WINDOW, 0); y <= min(corner.y, WINDOWS - 1); y++) columns |= offending[y];
    return (columns & (2u << corner.x) - 1u) >> max(corner.x - WINDOW, 0) != 0u;
}

// A restless cell or two are let be.
float need_near(ivec2 corner) {
    float need = 0.0, restless = 0.0;
    for (int y = -REACH; y < REACH; y++) {
        for (int x = -REACH; x < REACH; x++) {
            float away = length(vec2(x, y) + 0.5);
            float its_need = imageLoad(needs, corner + ivec2(x, y)).x;  // 0 beyond the edge
            restless += sign(its_need);
            need = max(need, its_need * (1.0 - smoothstep(1.6, float(REACH), away)));
        }
    }
    return need * smoothstep(5.0, 9.0, restless);
}

// A corner belongs to up to four cells.
void set_share(ivec2 corner, float share) {
    for (int which = 0; which < 4; which++) {
        ivec2 cell = corner - ivec2(which & 1, which >> 1);
        if (cell == clamp(cell, 0, CELLS - 1)) shares[cell.y][cell.x][which] = share;
    }
}

void main() {
    ivec2 place = ivec2(gl_GlobalInvocationID.xy);
    if (place.x > CELLS) return;
    bool offends = touches_offence(place);
#if HOLD
    if (offends) set_share(place, 0.0);
#else
    int index = place.y * (CELLS + 1) + place.x;
    Corner corner = corners[index];
    corner.need = max(corner.need * exp(-seconds / FORGETTING), need_near(place));
    corner.grace = offends ? GRACE : max(corner.grace - seconds, 0.0);
    corner.lag = corner.grace > 0.0 ? corner.need : corner.lag * exp(-seconds / LETTING_GO);
    corners[index] = corner;
    bool is_slowed = corner.lag > LEAST_LAG;
    if (is_slowed) alarm = 1u;
    set_share(place, is_slowed ? 1.0 - exp(-seconds / corner.lag) : 1.0);
#endif
}
