// Stamps the parts that app/scenes/beads/view/sprites.py lists, a column of work groups to each. llvmpipe runs every branch, so each
// FAMILY of shapes is compiled apart: discs, flat boxes with round corners, and solid boxes and wedges.
layout(local_size_x = GROUP) in;

#include "stamp.glsl"

// A row for each: its centre and its direction; half its size, its rounding and its form; its pane's circle.
layout(rgba32f, binding = 0) uniform restrict readonly image2D parts;
uniform int first_part;

const int DISCS = 0, FLATS = 1, SOLIDS = 2;
const int PEG = 0, SOCKET = 1, CURVE = 10, LINE = 11, PLAQUE = 12, JAW = 20, STEEL = 21, BRASS = 22;

float outside_wedge(vec2 place, vec2 halves) {
    vec2 from_tip = vec2(place.x + halves.x, abs(place.y)), edge = vec2(2.0 * halves.x, halves.y);
    float to_edge = length(from_tip - edge * clamp(dot(from_tip, edge) / dot(edge, edge), 0.0, 1.0));
    float to_back = length(vec2(from_tip.x - edge.x, max(from_tip.y - edge.y, 0.0)));
    bool within = from_tip.x < edge.x && from_tip.y * edge.x < from_tip.x * edge.y;
    return min(to_edge, to_back) * (within ? -1.0 : 1.0);
}

float outside_part(vec2 off, vec2 way, vec4 shape) {
    if (FAMILY == DISCS) return length(off) - shape.z;
    vec2 place = vec2(dot(off, way), dot(off, vec2(-way.y, way.x)));
    bool tapers = FAMILY == SOLIDS && int(shape.w) == JAW;
    return (tapers ? outside_wedge(place, shape.xy) : outside_box(place, shape.xy)) - shape.z;
}

void main() {
    int part = first_part + int(gl_WorkGroupID.x);
    vec4 pose = imageLoad(parts, ivec2(0, part)), shape = imageLoad(parts, ivec2(1, part));
    vec3 clip = imageLoad(parts, ivec2(2, part)).xyz;
    int form = int(shape.w);
    float bevel = FAMILY == FLATS ? 0.0 : FAMILY == DISCS ? 0.5 * shape.z : 0.22 * min(shape.x, shape.y) + shape.z;
    float stride = max(0.9 * bevel, 0.5);
    vec2 reach = abs(pose.zw) * shape.x + abs(pose.wz) * shape.y + shape.z;
    ivec2 first = ivec2(max(max(pose.xy - reach - 0.4 * bevel, clip.xy - clip.z), 0.0));
    ivec2 size = ivec2(min(min(pose.xy + reach + 1.5 * bevel, clip.xy + clip.z), picture_size)) - first + 1;

    vec3 paint = form == BRASS ? brass() : steel() * (form == PEG ? 0.86 : 1.0);
    if (FAMILY == FLATS) paint = form == PLAQUE ? panel : form == CURVE ? text : second;
    float opacity = form == SOCKET ? 0.16 : form == LINE ? 0.62 : form == PLAQUE ? 0.92 : 1.0;
    float darkness = form == SOCKET ? 0.0 : mix(0.6, 0.3, daylight);
    int kind = form == SOCKET || form == LINE ? FAINT : FAMILY == FLATS ? GLASS : form == STEEL ? PART : PART + 15;

    int index = int(gl_WorkGroupID.y) * GROUP + int(gl_LocalInvocationID.x), area = max(size.x, 0) * max(size.y, 0);
    if (index >= area) return;
    do {
        int row = int((float(index) + 0.5) / float(size.x));
        ivec2 pixel = first + ivec2(index - row * size.x, row);
        vec2 off = vec2(pixel) + 0.5 - pose.xy;
        float seen = inside(distance(vec2(pixel) + 0.5, clip.xy) - clip.z);
        float outside = outside_part(off, pose.zw, shape), cover = inside(outside) * seen, shadow = 0.0;
        vec3 colour = paint;
        if (FAMILY != FLATS) {
            // One more sample, towards the lamp, gives both the slope of the bevel and the shadow.
            float sunward = outside_part(off + LAMP * stride, pose.zw, shape);
            float facing = clamp((sunward - outside) / stride, -1.0, 1.0);
            colour = polished(paint, facing * smoothstep(-1.2 * bevel, -0.4 * bevel, outside) + 0.1);
            shadow = soft(sunward, 0.8 * stride) * seen;
        }
        colour = mix(under(pixel) * (1.0 - darkness * shadow), colour, cover * opacity);
        // What lies over the beads is blended with what is behind them, so its faintest edge is left out.
        bool shows = cover > (kind == GLASS ? 0.2 : 0.0);
        if (shows || shadow > 0.0) stamp(pixel, shows ? kind : PART_SHADOW, shows ? cover : shadow, colour);
        index += int(gl_NumWorkGroups.y) * GROUP;
    } while (index < area);
}
