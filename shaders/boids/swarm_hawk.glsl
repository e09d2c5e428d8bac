// The hawk from above: an outline of tapered strokes, edged so that it shows against sky and flock alike.
uniform vec2 hawk, hawk_heading;
uniform float hawk_size;  // pixels from its middle to a wing's tip
uniform float wingbeat;   // from -1 to 1
uniform bool ringed;      // as a cursor, so that a visitor finds it at once
uniform vec3 background, text;

const float RING = 1.3;

// The distance outside a stroke between two ends, each an x, a y and a radius.
float stroke(vec2 place, vec3 from, vec3 to) {
    vec2 span = to.xy - from.xy;
    vec3 nearest = mix(from, to, clamp(dot(place - from.xy, span) / dot(span, span), 0.0, 1.0));
    return distance(place, nearest.xy) - nearest.z;
}

// x is ahead, and y is out along either wing.
float outside_hawk(vec2 place) {
    vec3 wrist = vec3(0.24 + 0.04 * wingbeat, 0.42 + 0.02 * wingbeat, 0.135);
    vec3 tip = vec3(-0.2 + 0.14 * wingbeat, 0.98 + 0.08 * wingbeat, 0.012);
    float wing = min(stroke(place, vec3(0.08, 0.05, 0.18), wrist), stroke(place, wrist, tip));
    float body = stroke(place, vec3(0.38, 0.0, 0.1), vec3(-0.3, 0.0, 0.085));
    float beak = stroke(place, vec3(0.38, 0.0, 0.1), vec3(0.55, 0.0, 0.012));
    float tail = max(place.y - 0.075 + 0.3 * (place.x + 0.25), max(place.x + 0.2, length(place) - 0.7));
    return min(min(wing, tail), min(body, beak));
}

vec3 with_hawk(vec3 colour, vec2 place) {
    vec2 off = (place - hawk) / hawk_size;
    vec2 along = vec2(dot(off, hawk_heading), abs(off.x * hawk_heading.y - off.y * hawk_heading.x));
    float outside = outside_hawk(along);
    float ring = (abs(length(off) - RING) - 0.012) * hawk_size;
    if (ringed) colour = mix(colour, text, 0.4 * clamp(0.5 - ring, 0.0, 1.0));
    colour = mix(colour, background, 0.85 * (1.0 - smoothstep(0.02, 0.2, outside)));
    vec3 plumage = mix(text, background, 0.3 * smoothstep(0.3, 1.1, length(along - vec2(0.3, 0.0))));
    return mix(colour, plumage, clamp(0.5 - outside * hawk_size, 0.0, 1.0));
}
