// Leaves every node unmarked.
out int word;

void main() { word = 0; }
