// Empties an integer image, for which `glClear` is undefined.
out uint word;

void main() { word = 0u; }
