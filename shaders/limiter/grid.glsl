// The picture is judged in CELLS x CELLS cells. A window is a third of it each way, and lies wherever a cell starts.
// The x, y and z of a measure or a count are the three rules: luminance, the amount of red, and the hue of red.
const int WINDOW = CELLS / 3, WINDOWS = CELLS - WINDOW + 1;
const int FOLLOWED = 4;  // pixels that are followed singly in each cell

uniform float seconds;  // since the last picture

// What the latest measuring and judging found.
layout(std430, binding = 1) restrict buffer Findings {
    uvec4 counts[CELLS * CELLS];  // fields of bits, wide enough to be summed over a window
    uint offending[WINDOWS];      // a bit for each window in a row
};
// The time constant of a blend that would calm each cell, or 0 if it is not restless.
layout(r32f, binding = 4) uniform restrict image2D needs;
const int TOO_OFTEN = 0, NEARLY = 7, ROSE = 14, FELL = 23;  // where each field starts
