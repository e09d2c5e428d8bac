// The diffuse light and the glint at a place on a sphere of radius 1, under a lamp at the upper left.
vec2 sphere_light(vec2 place) {
    vec3 normal = vec3(place, sqrt(max(1.0 - dot(place, place), 0.0)));
    float lamp = max(dot(normal, vec3(-0.42, -0.58, 0.70)), 0.0);
    float bounced = max(dot(normal, vec3(0.55, 0.78, -0.30)), 0.0);
    vec2 off_glint = place - vec2(-0.30, -0.40);
    float glint = max(1.0 - dot(off_glint, off_glint) * 5.0, 0.0);
    return vec2(min(lamp + 0.55 * bounced, 1.0), glint * glint * 0.95);
}
