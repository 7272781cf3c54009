// Reads further than it says.
// parameter: int distance = 3, 0 to 5000
// reach: 1
pixel filter(image source, int x, int y, int distance)
{
    return at(source, x + distance, y - distance);
}
