// DEPTH updates of the grid for one trip to memory.
//
// A team of threads sweeps down a strip, each thread SPAN texels wide. As a row is read, the row above it takes its
// first update, the row above that its second, and so on, all in registers; the row DEPTH above is finished and stored.
// Errors creep in from a strip's borders by one cell an update, so strips overlap by DEPTH cells.
//
// A team is a work group that trades its threads' outer cells through shared memory, or with SHARING off one thread.
layout(local_size_x = GROUP) in;

#include RULE
#if SHOALING
#include "shoaling.glsl"
#endif

layout(rgba32i, binding = 0) uniform restrict readonly iimage2D now;
layout(rgba32i, binding = 1) uniform restrict readonly iimage2D before;
layout(rgba32i, binding = 2) uniform restrict readonly iimage2D medium;
layout(rgba32i, binding = 3) uniform restrict writeonly iimage2D new_now;
layout(rgba32i, binding = 4) uniform restrict writeonly iimage2D new_before;
uniform int first_strip, strips_across, rows;

const int TEAM = SHARING != 0 ? GROUP : 1;
const int OVERLAP = (DEPTH + 3) / 4;
const int KEPT = TEAM * SPAN - 2 * OVERLAP;

#if SHARING
// Even and odd rows take turns, so that one barrier a row is enough.
shared int firsts[2][DEPTH][GROUP], lasts[2][DEPTH][GROUP];
#endif

void main() {
    int strip = first_strip + int(gl_GlobalInvocationID.x) / TEAM, member = int(gl_GlobalInvocationID.x) % TEAM;
    int left = strip % strips_across * KEPT - OVERLAP + member * SPAN, top = strip / strips_across * rows;

    // For each update, the two rows that wait for the row below them.
    ivec4 above[DEPTH][SPAN], middle[DEPTH][SPAN], media[DEPTH][SPAN];
    for (int level = 0; level < DEPTH; level++)
        for (int i = 0; i < SPAN; i++) above[level][i] = middle[level][i] = media[level][i] = ivec4(0);

    for (int row = -DEPTH; row < rows + DEPTH; row++) {
        ivec4 below[SPAN], older[SPAN], here[SPAN];
        for (int i = 0; i < SPAN; i++) {
            below[i] = imageLoad(now, ivec2(left + i, top + row));
            older[i] = imageLoad(before, ivec2(left + i, top + row - 1));
            here[i] = imageLoad(medium, ivec2(left + i, top + row - 1));
        }
#if SHARING
        for (int level = 0; level < DEPTH; level++) {
            firsts[row & 1][level][member] = middle[level][0].x;
            lasts[row & 1][level][member] = middle[level][SPAN - 1].w;
        }
        memoryBarrierShared();
        barrier();
#endif
        for (int level = 0; level < DEPTH; level++) {
#if SHARING
            int west = lasts[row & 1][level][max(member - 1, 0)];
            int far_east = firsts[row & 1][level][min(member + 1, TEAM - 1)];
#else
            int west = 0, far_east = 0;
#endif
            for (int i = 0; i < SPAN; i++) {
                ivec4 centre = middle[level][i];
                int east = i + 1 < SPAN ? middle[level][min(i + 1, SPAN - 1)].x : far_east;
                ivec4 wests = ivec4(west, centre.xyz), easts = ivec4(centre.yzw, east);
                ivec4 around = above[level][i] + below[i] + wests + easts;
#if SHOALING
                ivec2 texel = ivec2(left + i, top + row - 1 - level);
                around += shoaling(texel, centre, wests, easts, above[level][i], below[i]);
#endif
                ivec4 next = next_height(centre, older[i], around, here[i]), waiting = media[level][i];
                west = centre.w;
                older[i] = above[level][i];
                above[level][i] = centre;
                middle[level][i] = below[i];
                below[i] = next;
                media[level][i] = here[i];
                here[i] = waiting;
            }
        }
        for (int i = 0; i < SPAN; i++) {
            int place = member * SPAN + i - OVERLAP;
            if (place >= 0 && place < KEPT && row >= DEPTH) {
                imageStore(new_now, ivec2(left + i, top + row - DEPTH), below[i]);
                // After one update that is the old `now`, which the host goes on using.
                if (DEPTH > 1) imageStore(new_before, ivec2(left + i, top + row - DEPTH), above[DEPTH - 1][i]);
            }
        }
    }
}
