// The theme's colours, and how light falls on things in them.
uniform vec3 background, panel, text, accent, second;
uniform float daylight;  // 1 in a light theme
uniform vec2 picture_size;

// A light theme's accents are dark, so that words in them can be read. Things are painted in their full brightness.
vec3 vivid(vec3 colour) {
    float brightest = max(max(colour.r, colour.g), max(colour.b, 0.01));
    return mix(colour, pow(colour / brightest, vec3(0.85)) * 0.88, daylight * 0.8);
}

// `light` is from `sphere_light`. Shade deepens a colour, as in polished metal, rather than greying it.
vec3 lit(vec3 colour, vec2 light) {
    return mix(mix(colour * colour * 0.5, colour * 1.14, light.x), vec3(1.0), light.y);
}
